using System;
using System.Collections.Generic;
using System.Linq;

namespace Purview.Tests
{
    /// <summary>Ann at x = 0 and Bob at 100, who see 30 units far, and a wolf at 20. It has been ticked once.</summary>
    internal abstract class Fixture : IDisposable
    {
        protected static readonly PlayerId Ann = new(1), Bob = new(2);
        protected static readonly IdentityId AnnAvatar = new(10), BobAvatar = new(11), Wolf = new(20), Cub = new(30);
        protected static readonly GroupId Team = new(7);

        protected Fixture()
        {
            Engine.DefaultRuleSet = Engine.AddRuleSet(new RuleSet(new DistanceRule(30, 0)));
            Engine.AddPlayer(Ann);
            Engine.AddPlayer(Bob);
            Engine.Spawn(AnnAvatar, new SpawnOptions { Owner = Ann });
            Engine.Spawn(BobAvatar, new SpawnOptions { Position = At(100), Owner = Bob });
            Engine.Spawn(Wolf, new SpawnOptions { Position = At(20) });
            Engine.Tick();
        }

        protected PurviewEngine Engine { get; } = new();

        public void Dispose() => Engine.Dispose();

        protected static Vec3 At(float x) => new(x, 0, 0);

        protected RuleSetId SetRule(Rule rule)
        {
            RuleSetId id = Engine.AddRuleSet(new RuleSet(rule));
            Engine.SetRuleSet(Wolf, id);
            return id;
        }

        /// <summary>Who sees the wolf under this rule.</summary>
        protected PlayerId[] Audience(Rule rule)
        {
            SetRule(rule);
            Engine.Tick();
            return Engine.Observers(Wolf);
        }

        protected static void Equal<T>(T actual, T expected)
        {
            if (!EqualityComparer<T>.Default.Equals(actual, expected))
                throw new Exception($"Expected {expected}, but got {actual}.");
        }

        protected static void True(bool holds) => Equal(holds, true);

        protected static void Items<T>(IEnumerable<T> actual, params T[] expected) =>
            Equal(string.Join(", ", actual), string.Join(", ", expected.AsEnumerable()));

        protected static void Ids(ReadOnlySpan<IdentityId> actual, params IdentityId[] expected) =>
            Items(actual.ToArray(), expected);

        protected static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new Exception($"Expected {typeof(T).Name}, but nothing was thrown.");
        }

        protected static void Refused(StatusCode code, string words, Action call)
        {
            PurviewException error = Throws<PurviewException>(call);
            if (error.Code != code || !error.Message.Contains(words, StringComparison.Ordinal))
                throw new Exception($"Expected {code} with \"{words}\", but got {error.Code}: {error.Message}");
        }
    }
}
