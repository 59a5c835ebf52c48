// Plays the packed quick start as the editor would. scripts/check_unity_package.py compiles it.
using System;
using Purview;
using UnityEngine;

using var engine = new PurviewEngine(new Config { Threads = 2 });
if (engine.Config.Threads != 1) throw new Exception("An engine in the editor has more than one thread.");

Player.Send(new GameObject("Quick start").AddComponent<PurviewQuickstart>(), "Start");
Player.Output.ForEach(Console.WriteLine);
