#nullable enable
using System;
using System.Reflection;
using PurrNet;

namespace Purview.Unity
{
    /// <summary>Stands in a manager's rule set, and passes what both Purview and the set before it pass.</summary>
    internal sealed class PurviewRule : NetworkVisibilityRule
    {
        private Func<PlayerID, NetworkIdentity, bool> _canSee = null!;
        private NetworkVisibilityRuleSet? _before, _own;

        public override int complexity => 1;

        public static PurviewRule Install(NetworkManager manager, Func<PlayerID, NetworkIdentity, bool> canSee)
        {
            PurviewRule rule = CreateInstance<PurviewRule>();
            (rule._canSee, rule._before) = (canSee, manager.visibilityRules);
            rule._own = CreateInstance<NetworkVisibilityRuleSet>();
            rule._own.name = "Purview";
            SetField(rule._own, "_rules", new NetworkVisibilityRule[] { rule });
            rule._own.Setup(manager);
            SetField(manager, "_visibilityRules", rule._own);
            return rule;
        }

        public void Uninstall()
        {
            if (manager != null) SetField(manager, "_visibilityRules", _before);
        }

        public override bool CanSee(PlayerID player, NetworkIdentity target) =>
            _canSee(player, target) && (_before == null || _before.CanSee(player, target));

        // Only the inspector sets these. Saved scenes hold them by name, so they are neither renamed nor stripped.
        private static void SetField<T>(T target, string name, object? value)
        {
            FieldInfo field = typeof(T).GetField(name, BindingFlags.Instance | BindingFlags.NonPublic) ??
                throw new NotSupportedException($"This PurrNet is not supported: {typeof(T).Name} has no {name}.");
            field.SetValue(target, value);
        }
    }
}
