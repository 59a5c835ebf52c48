// A plain console program, so that testing needs no package. scripts/test-csharp runs it.
using System;
using System.Linq;
using System.Reflection;

namespace Purview.Tests
{
    internal static class Program
    {
        private static int Main(string[] args)
        {
            switch (args.Length == 1 ? args[0] : "")
            {
                case "test": return RunTests();
                case "layouts": Layouts.Print(); return 0;
                case "game": Console.WriteLine(SeededGame.Play()); return 0;
                case "bench": Benchmark.Print(); return 0;
                default: Console.Error.WriteLine("usage: Tests test|layouts|game|bench"); return 2;
            }
        }

        /// <summary>Every public method of a class that derives from <see cref="Fixture"/> is a test.</summary>
        private static int RunTests()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.IsSubclassOf(typeof(Fixture)))
                .SelectMany(type => type.GetMethods().Where(method => method.DeclaringType == type))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            using var fixture = (Fixture)Activator.CreateInstance(test.DeclaringType!)!;
            try
            {
                test.Invoke(fixture, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
