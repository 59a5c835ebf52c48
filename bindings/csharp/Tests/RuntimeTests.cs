using System;
using System.Threading;

namespace Purview.Tests
{
    /// <summary>What Mono and IL2CPP ask of custom rules.</summary>
    internal sealed class RuntimeTests : Fixture
    {
        public void UnderMonoACustomRuleConfinesTheEngineToOneThread()
        {
            uint expected = Type.GetType("Mono.Runtime") != null ? 1u : 2u;
            Engine.Config = new Config { Threads = 2, CellSize = 7 };
            SetRule(new DistanceRule());
            Equal(Engine.Config.Threads, 2u);
            SetRule(new CustomRule((_, _, _) => true));
            Equal((Engine.Config.Threads, Engine.Config.CellSize), (expected, 7f));
            Engine.Config = new Config { Threads = 2 };
            Equal(Engine.Config.Threads, expected);
        }

        /// <summary>The handle of a rule is cleared before finalizers run, as IL2CPP has no other weak kind.</summary>
        public void AFinalizerThatTicksFindsRulesWithoutAnswers()
        {
            var outcome = new StatusCode?[1];
            // Mono takes any word on a stack for a reference, so the game is made on a stack that then ends.
            var thread = new Thread(() => _ = new ForgottenGame(outcome));
            thread.Start();
            thread.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Equal(outcome[0], StatusCode.RuleThrew);
        }

        private sealed class ForgottenGame
        {
            private readonly PurviewEngine _engine = new(new Config { Threads = 1 });
            private readonly StatusCode?[] _outcome;

            public ForgottenGame(StatusCode?[] outcome)
            {
                _outcome = outcome;
                _engine.DefaultRuleSet = _engine.AddRuleSet(new RuleSet(new CustomRule((_, _, _) => true)));
                _engine.AddPlayer(Ann);
                _engine.Spawn(Wolf);
            }

            ~ForgottenGame() => _outcome[0] = _engine.Tick().RuleError?.Code ?? StatusCode.Ok;
        }
    }
}
