"""check_unity_package.py PACKAGE OUTPUT COMPILER...: checks an unpacked Unity package, and compiles it as Unity would.

Each assembly gets only what its definition allows, with stand-ins for Unity, Mirror and PurrNet. OUTPUT/Player.exe then
runs the quick start.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

CSHARP = Path(__file__).resolve().parents[1] / "bindings/csharp"
STAND_INS = {"UnityEngine": "UnityEngine.cs", "UnityEditor": "UnityEditor.cs", "Mirror": "Mirror.cs",
             "PurrNet.Runtime": "PurrNet.cs"}
SYMBOLS = {"Mirror": "PURVIEW_MIRROR", "PurrNet.Runtime": "PURVIEW_PURRNET"}
# Users' scenes hold these.
COMPONENTS = {"Mirror/PurviewForMirror.cs.meta": "4210d2ae02cd3bf82d2162c4f1010707",
              "PurrNet/PurviewForPurrNet.cs.meta": "168294d39bc92171da989bd9776858fb"}


def faults(package: Path) -> Iterator[str]:
    paths = {path.relative_to(package).as_posix() for path in package.rglob("*")}
    metas = {path for path in paths if path.endswith(".meta")}
    expected = {f"{path}.meta" for path in paths - metas if not path.endswith("~")}
    yield from (f"{path} is missing, or describes nothing" for path in metas ^ expected)

    guids = {path: re.findall(r"^guid: ([0-9a-f]{32})$", (package / path).read_text(), re.M)[0] for path in metas}
    if len(set(guids.values())) < len(guids):
        yield "two files share a GUID"
    yield from (f"the GUID of {path} has changed" for path, guid in COMPONENTS.items() if guids.get(path) != guid)

    samples = {sample["path"] for sample in json.loads((package / "package.json").read_text())["samples"]}
    folders = {f"Samples~/{path.name}" for path in (package / "Samples~").iterdir() if path.is_dir()}
    yield from (f"the manifest and the folders disagree about {path}" for path in samples ^ folders)


def compile_assembly(name: str, sources: list[Path], references: list[str], *options: str) -> None:
    output, compiler = Path(sys.argv[2]), sys.argv[3:]
    subprocess.run([*compiler, "-nologo", "-langversion:9.0", "-warnaserror", "-target:library",
                    f"-out:{output / name}", *(f"-reference:{output / each}.dll" for each in references),
                    *options, *sources], check=True)


def compile_package(package: Path) -> list[str]:
    files = {json.loads(path.read_text())["name"]: path for path in package.rglob("*.asmdef")}
    definitions = {name: json.loads(path.read_text()) for name, path in files.items()}
    order = TopologicalSorter({name: each.get("references", []) for name, each in definitions.items()}).static_order()
    for name in filter(files.__contains__, order):
        definition, folder = definitions[name], files[name].parent
        references = definition.get("references", [])
        if definition.get("defineConstraints", []) != [SYMBOLS[each] for each in references if each in SYMBOLS]:
            sys.exit(f"{name} is not compiled just when its library is present")
        unity = [] if definition.get("noEngineReferences") else ["UnityEngine"]
        unity += ["UnityEditor"] if definition.get("includePlatforms") == ["Editor"] else []
        options = [f"@{path}" for path in folder.glob("csc.rsp")] + ["-define:UNITY_EDITOR;UNITY_5_3_OR_NEWER"]
        options += ["-unsafe"] if definition.get("allowUnsafeCode") else []
        compile_assembly(f"{name}.dll", sorted(folder.rglob("*.cs")), references + unity, *options)
    return list(files)


def main() -> None:
    package = Path(sys.argv[1])
    if found := sorted(faults(package)):
        sys.exit("\n".join(found))
    for name, source in STAND_INS.items():
        references = [] if name == "UnityEngine" else ["UnityEngine"]
        compile_assembly(f"{name}.dll", [CSHARP / "Tests/StandIns" / source], references)
    assemblies = compile_package(package)
    sources = [CSHARP / "UnityPlayer/Program.cs", *sorted(package.glob("Samples~/*/*.cs"))]
    compile_assembly("Player.exe", sources, [*STAND_INS, *assemblies], "-target:exe")
    print(f"Compiled {', '.join(sorted(assemblies))} and the samples")


if __name__ == "__main__":
    main()
