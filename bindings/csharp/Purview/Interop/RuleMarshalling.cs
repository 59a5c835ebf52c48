using System;
using System.Collections.Generic;
using System.Linq;

namespace Purview.Interop
{
    internal enum RuleKind
    {
        Always, Never, Distance, SameSpace, SameGroup, InGroup, AllOf, AnyOf, Not, Custom, Volume, Reach, Camera, Cone,
        Sight,
    }

    /// <summary>Writes one rule set for one call. Its callbacks end with it, unless the engine took the set.</summary>
    internal sealed unsafe class RuleWriter : IDisposable
    {
        private readonly EngineHandle _engine;
        private readonly Scratch _scratch = new Scratch();
        private List<Callback> _callbacks = new List<Callback>();
        private int _count;

        public RuleWriter(EngineHandle engine) => _engine = engine;

        public purview_rule_set Write(RuleSet ruleSet)
        {
            if (ruleSet == null) throw new ArgumentNullException(nameof(ruleSet));
            return new purview_rule_set
            {
                struct_size = (nuint)sizeof(purview_rule_set),
                rules = _scratch.Pointers<Rule, purview_rule>(ruleSet.Rules, Write),
                rule_count = (nuint)ruleSet.Rules.Count,
                tiers = _scratch.Copy<Tier>(ruleSet.Tiers.ToArray()),
                tier_count = (nuint)ruleSet.Tiers.Count,
                linger = ruleSet.Linger,
                not_inherited = Marshalling.Flag(!ruleSet.ChildrenInherit),
                own_tiers = Marshalling.Flag(ruleSet.OwnTiers),
                scale_tiers = Marshalling.Flag(ruleSet.ScaleTiers),
                cap = ruleSet.Cap is { } cap ? _scratch.Copy<Cap>(new[] { cap }) : null,
                pace = _scratch.Copy<Pace>(ruleSet.Pace.ToArray()),
                pace_count = (nuint)ruleSet.Pace.Count,
            };
        }

        public void Commit(uint ruleSet)
        {
            List<Callback> callbacks = _callbacks;
            _callbacks = new List<Callback>();
            _engine.Keep(ruleSet, callbacks);
        }

        public void Dispose()
        {
            Callback.Free(_callbacks);
            _scratch.Dispose();
        }

        private purview_rule Write(Rule rule)
        {
            // The engine would refuse it too, but by then a deep enough rule would have overflowed the stack.
            if (++_count > Limits.MaxRules)
            {
                throw new PurviewException(
                    StatusCode.LimitExceeded, $"the rule set would pass the limit of {Limits.MaxRules} rules");
            }
            purview_rule written = rule switch
            {
                AlwaysRule => new() { kind = RuleKind.Always },
                NeverRule => new() { kind = RuleKind.Never },
                SameSpaceRule => new() { kind = RuleKind.SameSpace },
                SameGroupRule => new() { kind = RuleKind.SameGroup },
                InGroupRule member => new() { kind = RuleKind.InGroup, group = member.Group.Value },
                DistanceRule range => Ranged(RuleKind.Distance, range.Distance, range.Axes, range.Scaled),
                ConeRule cone => Cone(cone),
                SightRule sight => Sight(sight),
                VolumeRule => new() { kind = RuleKind.Volume },
                ReachRule reach => new() { kind = RuleKind.Reach, level = reach.Level },
                CameraRule => new() { kind = RuleKind.Camera },
                AllOfRule all => Combine(RuleKind.AllOf, all.Rules),
                AnyOfRule any => Combine(RuleKind.AnyOf, any.Rules),
                NotRule negation => Combine(RuleKind.Not, new[] { negation.Rule }),
                CustomRule custom => Custom(custom),
                _ => throw new ArgumentException("A rule is null."),
            };
            written.struct_size = (nuint)sizeof(purview_rule);
            if (rule is SpatialRule spatial)
            {
                (written.dead_zone, written.ignored_layers) = (spatial.DeadZone, ~spatial.LayerMask);
                written.own_anchors = Marshalling.Flag(spatial.OwnAnchors);
            }
            return written;
        }

        private static purview_rule Ranged(RuleKind kind, float distance, Axes axes, bool scaled) =>
            new purview_rule { kind = kind, distance = distance, axes = axes, unscaled = Marshalling.Flag(!scaled) };

        private static purview_rule Cone(ConeRule cone)
        {
            purview_rule written = Ranged(RuleKind.Cone, cone.Distance, cone.Axes, cone.Scaled);
            (written.half_angle, written.angle_dead_zone) = (cone.HalfAngle, cone.AngleDeadZone);
            return written;
        }

        private purview_rule Combine(RuleKind kind, IReadOnlyList<Rule> rules) => new purview_rule
        {
            kind = kind,
            rules = _scratch.Pointers<Rule, purview_rule>(rules, Write),
            rule_count = (nuint)rules.Count,
        };

        private purview_rule Sight(SightRule rule)
        {
            purview_rule written = Ranged(RuleKind.Sight, rule.Distance, rule.Axes, rule.Scaled);
            written.eyes = _scratch.Copy<Vec3>(rule.Eyes.ToArray());
            written.eye_count = (nuint)rule.Eyes.Count;
            written.targets = _scratch.Copy<Vec3>(rule.Targets.ToArray());
            written.target_count = (nuint)rule.Targets.Count;
            written.ignored_occluders = ~rule.OccluderMask;
            if (rule.Raycast is not { } raycast) return written;
            written.raycast = Callback.CastFunction;
            written.context = Bind(raycast);
            written.is_static = Marshalling.Flag(raycast.IsStatic);
            return written;
        }

        private purview_rule Custom(CustomRule rule) => new purview_rule
        {
            kind = RuleKind.Custom,
            passes = Callback.AskFunction,
            context = Bind(rule),
            complexity = rule.Complexity,
        };

        private void* Bind(object target)
        {
            var callback = new Callback(target, _engine);
            _callbacks.Add(callback);
            return callback.Context;
        }
    }

    internal static unsafe class RuleReader
    {
        public static RuleSet Read(in purview_rule_set given)
        {
            var ruleSet = new RuleSet(Read(given.rules, given.rule_count))
            {
                ChildrenInherit = given.not_inherited == 0,
                Linger = given.linger,
                OwnTiers = given.own_tiers != 0,
                ScaleTiers = given.scale_tiers != 0,
                Cap = Marshalling.Optional(given.cap),
            };
            ruleSet.Tiers.AddRange(Marshalling.View(given.tiers, given.tier_count).ToArray());
            ruleSet.Pace.AddRange(Marshalling.View(given.pace, given.pace_count).ToArray());
            return ruleSet;
        }

        private static Rule[] Read(purview_rule** given, nuint count)
        {
            var rules = new Rule[(int)count];
            for (int i = 0; i < rules.Length; i++) rules[i] = Read(*given[i]);
            return rules;
        }

        private static Rule Read(in purview_rule rule) => rule.kind switch
        {
            RuleKind.Always => new AlwaysRule(),
            RuleKind.Never => new NeverRule(),
            RuleKind.SameSpace => new SameSpaceRule(),
            RuleKind.SameGroup => new SameGroupRule(),
            RuleKind.InGroup => new InGroupRule(new GroupId(rule.group)),
            RuleKind.Distance => new DistanceRule(
                rule.distance, rule.dead_zone, ~rule.ignored_layers, rule.axes, rule.own_anchors != 0,
                rule.unscaled == 0),
            RuleKind.Cone => new ConeRule(
                rule.distance, rule.dead_zone, ~rule.ignored_layers, rule.axes, rule.own_anchors != 0,
                rule.unscaled == 0, rule.half_angle, rule.angle_dead_zone),
            RuleKind.Sight => new SightRule(
                rule.distance, rule.dead_zone, ~rule.ignored_layers, rule.axes, rule.own_anchors != 0,
                rule.unscaled == 0, Marshalling.View(rule.eyes, rule.eye_count).ToArray(),
                Marshalling.View(rule.targets, rule.target_count).ToArray(), ~rule.ignored_occluders,
                rule.raycast == IntPtr.Zero ? null : Callback.From((IntPtr)rule.context).Raycaster),
            RuleKind.Volume => new VolumeRule(rule.dead_zone, ~rule.ignored_layers, rule.own_anchors != 0),
            RuleKind.Reach => new ReachRule(rule.level, rule.dead_zone, ~rule.ignored_layers, rule.own_anchors != 0),
            RuleKind.Camera => new CameraRule(rule.dead_zone, ~rule.ignored_layers),
            RuleKind.AllOf => new AllOfRule(Read(rule.rules, rule.rule_count)),
            RuleKind.AnyOf => new AnyOfRule(Read(rule.rules, rule.rule_count)),
            RuleKind.Not => new NotRule(Read(*rule.rules[0])),
            RuleKind.Custom => Callback.From((IntPtr)rule.context).Rule,
            _ => throw new NotSupportedException($"Rules of kind {rule.kind} need a later Purview.dll."),
        };
    }
}
