"""pack_unity.py VERSION NATIVE FOLDER: packs bindings/unity, the wrapper's sources and the native libraries for Unity.

Unity ignores whatever has no .meta in a packed package, so each file and folder gets one here. Its GUID comes from its
path, and users' scenes refer to the components by it: their files must not be moved or renamed.
"""

import gzip
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path, PurePosixPath

BINDINGS = Path(__file__).resolve().parents[1] / "bindings"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter",
             ".txt": "TextScriptImporter"}
# The editor's system and the build target of each library.
PLUGINS = {"linux-x64/libpurview_c.so": ("Linux", "Linux64"), "win-x64/purview_c.dll": ("Windows", "Win64")}
PLUGIN_IMPORTER = """\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {0}
  - first:
      Standalone: {1}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def read(folder: Path, pattern: str, into: str = "") -> dict[str, bytes]:
    return {into + path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob(pattern) if path.is_file() and not path.name.startswith(".")}


def meta(package: str, path: str, is_folder: bool) -> bytes:
    guid = hashlib.sha256(f"{package}/{path}".encode()).hexdigest()[:32]
    if plugin := PLUGINS.get(path.removeprefix("Plugins/")):
        importer = PLUGIN_IMPORTER.format(*plugin)
    elif is_folder:
        importer = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    else:
        importer = IMPORTERS.get(PurePosixPath(path).suffix, "DefaultImporter") + ":\n  externalObjects: {}\n"
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer}".encode()


def metas(package: str, files: set[str]) -> dict[str, bytes]:
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents} - {"."}
    # Unity does not see a folder whose name ends in a tilde. It copies samples out of one, with their .meta files.
    return {f"{path}.meta": meta(package, path, path in folders) for path in files | folders if not path.endswith("~")}


def write(tarball: Path, files: dict[str, bytes]) -> None:
    """The same files give the same bytes."""
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    tarball.parent.mkdir(parents=True, exist_ok=True)
    tarball.write_bytes(gzip.compress(plain.getvalue(), mtime=0))


def main() -> None:
    version, native, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    files = read(BINDINGS / "unity", "*") | read(BINDINGS / "csharp/Purview", "*.cs", into="Runtime/")
    files |= {f"Plugins/{path}": (native / path).read_bytes() for path in PLUGINS}
    files["THIRD-PARTY-NOTICES.txt"] = (native / "THIRD-PARTY-NOTICES.txt").read_bytes()
    manifest = json.loads(files["package.json"]) | {"version": version}
    files["package.json"] = (json.dumps(manifest, indent=2) + "\n").encode()

    tarball = folder / f"{manifest['name']}-{version}.tgz"
    write(tarball, files | metas(manifest["name"], set(files)))
    print(f"Packed {tarball}")


if __name__ == "__main__":
    main()
