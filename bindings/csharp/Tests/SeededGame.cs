// The game of seeded_game.cpp, call for call. Both print their digest, and scripts/test-csharp compares them.
using System;

namespace Purview.Tests
{
    internal sealed class SeededGame
    {
        private const uint Objects = 4_000, Players = 200, Ticks = 150, Teams = 50;

        private readonly PurviewEngine _engine = new(new Config { Threads = 2 });
        private readonly SeededRandom _random = new(2024);
        private readonly Digest _digest = new();
        private readonly IdentityId[] _ids = new IdentityId[Objects];
        private readonly Vec3[] _positions = new Vec3[Objects];

        public static string Play()
        {
            var game = new SeededGame();
            using (game._engine)
            {
                game.SetUp();
                for (uint tick = 0; tick < Ticks; tick++) game.Step();
            }
            return $"digest {game._digest} of {game._digest.Events} events";
        }

        private void SetUp()
        {
            var fog = new CustomRule((player, id, wasSeen) => wasSeen || (player.Value + id.Value) % 3 != 0);
            var rules = new RuleSet(
                new AllOfRule(new DistanceRule(30, 5, ~4U, Axes.XZ), fog), new SameGroupRule(), new VolumeRule(2))
            { Linger = 2, Tiers = { new Tier(10, 1), new Tier(20, 2) } };
            _engine.DefaultRuleSet = _engine.AddRuleSet(rules);
            _engine.ReportOptions = new ReportOptions { Objects = true, Waking = true };
            for (uint i = 0; i < Players; i++)
            {
                _engine.AddPlayer(new PlayerId(i));
                _engine.JoinGroup(new GroupId(i % Teams), new PlayerId(i), lends: i % 7 != 0);
                if (i % 5 == 0) _engine.SetBudget(new PlayerId(i), 3);
            }
            _engine.ShareVision(new GroupId(1), true);
            for (uint i = 0; i < Objects; i++) Spawn(i);
        }

        private void Spawn(uint i)
        {
            _ids[i] = new IdentityId(i);
            _positions[i] = new Vec3(_random.Within(400), _random.Within(10), _random.Within(400));
            PlayerId? owner = i < Players ? new PlayerId(i) : null;
            _engine.Spawn(_ids[i], new SpawnOptions { Position = _positions[i], Layer = (int)(i % 9), Owner = owner });
            if (i % 4 == 0) _engine.SpawnComponent(new IdentityId(Objects + i), _ids[i]);
            if (i % 97 == 0) _engine.JoinGroup(new GroupId(i % Teams), _ids[i]);
            if (i % 50 == 0)
                _engine.SetVolumes(_ids[i], new BoxVolume(default, new Vec3(90, 20, 8), new Quat(0, 1, 0, 3)));
        }

        private void Step()
        {
            for (uint i = 0; i < Objects; i++)
            {
                Vec3 at = _positions[i];
                _positions[i] = new Vec3(at.X + _random.Within(3), at.Y, at.Z + _random.Within(3));
            }
            _engine.SetPositions(_ids, _positions);

            uint reborn = _random.Below(Objects);
            _engine.Despawn(_ids[reborn]);
            Spawn(reborn);
            _digest.Add(_engine.Evaluate(_ids[reborn]));

            IdentityId listed = _ids[_random.Below(Objects)];
            _engine.Whitelist(listed, new PlayerId(_random.Below(Players)), tree: true, ticks: 4);
            _engine.Blacklist(listed, new PlayerId(_random.Below(Players)));
            Report report = _engine.Tick();
            if (report.RuleError != null) throw new InvalidOperationException("The fog threw.", report.RuleError);
            _digest.Add(report);
        }
    }
}
