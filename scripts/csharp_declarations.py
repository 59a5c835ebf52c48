"""Writes the C# wrapper's declarations of the structs and functions in purview.h."""

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = ROOT / "include/purview/purview.h"
INTEROP = ROOT / "bindings/csharp/Purview/Interop"
NOTICE = "// scripts/csharp_declarations.py writes this file from purview.h.\n"
WIDTH = 120

# Every type is blittable, so a call copies nothing. That is why `bool` is a byte.
SCALARS = {
    "void": "void", "bool": "byte", "char": "byte", "float": "float", "double": "double", "size_t": "nuint",
    "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong", "uint8_t": "byte",
}
# The wrapper's public types that have the layout of one in C. Its tests hold them to the header.
SHARED = {
    "purview_vec2": "Vec2", "purview_vec3": "Vec3", "purview_quaternion": "Quat", "purview_surface": "Surface",
    "purview_tier": "Tier", "purview_tier_change": "TierChange", "purview_status": "StatusCode",
    "purview_axes": "Axes", "purview_plane": "ShapePlane", "purview_broadphase": "Broadphase",
    "purview_rule_kind": "RuleKind", "purview_volume_kind": "VolumeKind", "purview_reason": "Reason",
    "purview_flip": "Flip", "purview_cap": "Cap", "purview_phase": "Phase", "purview_pace": "Pace",
    "purview_update": "IdentityUpdate", "purview_update_wait": "UpdateWait",
}
# Those of C# that C lacks, and that a name might well be.
KEYWORDS = {"base", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


class Header:
    def __init__(self, text: str) -> None:
        code = re.sub(r"//.*|^#.*", "", text, flags=re.M)
        self.code = " ".join(re.sub(r"\bconst\b|(?<!typedef )\bstruct\b", "", code).split()).replace(" *", "*")
        self.structs = [found for found in re.findall(r"typedef struct (\w+) \{(.*?)\}", self.code)
                        if found[0] not in SHARED]
        aliases = {name: SCALARS[base] for base, name in re.findall(r"typedef (\w+) (\w+);", self.code)}
        callbacks = {name: "IntPtr" for name in re.findall(r"typedef [\w*]+ \(\*(\w+)\)", self.code)}
        self.types = {**SCALARS, **aliases, **callbacks, **SHARED, **{name: name for name, _ in self.structs}}

    def declare(self, declaration: str) -> str:
        """From such as `size_t count`, `purview_rule** rules` or `float x, y`."""
        kind, names = declaration.strip().split(" ", 1)
        names = re.sub(r"\w+", lambda name: "@" * (name[0] in KEYWORDS) + name[0], names)
        engines = {"purview_engine*": "EngineHandle", "purview_engine**": "IntPtr*"}
        base = kind.rstrip("*")
        return f"{engines.get(kind) or self.types[base] + kind[len(base):]} {names}"

    def struct(self, name: str, body: str) -> str:
        fields = "".join(f"        public {self.declare(field)};\n" for field in body.split(";")[:-1])
        return f"    internal {'unsafe ' * ('*' in fields)}struct {name}\n    {{\n{fields}    }}\n"

    def function(self, head: str, parameters: str) -> str:
        listed = "" if parameters == "void" else ", ".join(map(self.declare, parameters.split(",")))
        # The handle calls this one itself, when it is already closed.
        if head.endswith(" purview_destroy"):
            listed = listed.replace("EngineHandle", "IntPtr")
        start = f"        public static extern {self.declare(head)}("
        gap = "" if len(f"{start}{listed});") <= WIDTH else "\n" + " " * 12
        return f"        [DllImport(Library, CallingConvention = Cdecl)]\n{start}{gap}{listed});\n"


def structs_file(header: Header) -> str:
    structs = "\n".join(header.struct(name, body) for name, body in header.structs)
    return f"""{NOTICE}using System;

// Native code writes what C# only reads.
#pragma warning disable CS0649

namespace Purview.Interop
{{
{structs}}}
"""


def functions_file(header: Header) -> str:
    # C# has names of its own for the functions that turn an enum into text.
    functions = "\n".join(header.function(head, parameters)
                          for head, parameters in re.findall(r"PURVIEW_API ([^(]+)\((.*?)\);", header.code)
                          if not head.endswith("_name"))
    return f"""{NOTICE}using System;
using System.Runtime.InteropServices;

namespace Purview.Interop
{{
    internal static unsafe class Native
    {{
        private const string Library = "purview_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

{functions}    }}
}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    check = parser.parse_args().check
    header = Header(HEADER.read_text(encoding="utf-8"))
    for name, text in (("Structs.cs", structs_file(header)), ("Native.cs", functions_file(header))):
        if not check:
            (INTEROP / name).write_text(text, encoding="utf-8")
        elif (INTEROP / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale. Run: python3 scripts/csharp_declarations.py")


if __name__ == "__main__":
    main()
