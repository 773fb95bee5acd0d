"""Holds hmm.h and the library's exports to the committed baseline, which may only grow."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# A name, such as "field hmm_token.end", and what is promised of it, such as "uint32_t at 4".
Facts = dict[str, str]

BASELINE_HEADING = (
    "# The ABI, with the offsets of 64-bit platforms. docs/platforms.md has the rules.\n"
)
DECLARATION = re.compile(r"[^;{]+(?:\{[^}]*\}[^;]*)?;")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def declarations(header: str) -> list[str]:
    code = re.sub(r"/\*.*?\*/", " ", header, flags=re.DOTALL)
    code = re.sub(r"#ifdef __cplusplus.*?#endif", " ", code, flags=re.DOTALL)
    code = re.sub(r"^#.*", " ", code, flags=re.MULTILINE)
    return [" ".join(text.split()) for text in DECLARATION.findall(code)]


def split_variable(text: str) -> tuple[str, str]:
    """Splits "char message[508]" into its type, "char[508]", and its name."""
    match = re.fullmatch(r"(.*[ *])(\w+)(\[\w+\])?", text.strip())
    if not match:
        raise ValueError(f"cannot read the variable: {text}")
    return match[1].strip() + (match[3] or ""), match[2]


def signature(result: str, parameters: str) -> str:
    if parameters.strip() != "void":
        parameters = ", ".join(split_variable(each)[0] for each in parameters.split(","))
    return f"{result.strip()} ({parameters})"


def questions(declaration: str) -> list[tuple[str, str, str]]:
    """Gives each fact's name, its text, and a C expression for the number that ends it, if any."""
    if match := re.fullmatch(r"HMM_API (.*[ *])(\w+)\((.*)\);", declaration):
        return [(f"function {match[2]}", signature(match[1], match[3]), "")]
    if match := re.fullmatch(r"enum \{(.*)\};", declaration):
        names = re.findall(r"(?:^|,) (\w+)", match[1])
        return [(f"constant {name}", "", name) for name in names]
    if match := re.fullmatch(r"typedef struct (\w+) \{(.*); \} \1;", declaration):
        struct = match[1]
        fields = map(split_variable, match[2].split(";"))
        return [(f"sizeof {struct}", "", f"sizeof({struct})")] + [
            (f"field {struct}.{name}", f"{kind} at ", f"offsetof({struct}, {name})")
            for kind, name in fields
        ]
    if match := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\);", declaration):
        return [(f"type {match[2]}", signature(match[1], match[3]), "")]
    if match := re.fullmatch(r"typedef ([\w ]+) (\w+);", declaration):
        return [(f"type {match[2]}", match[1], "")]
    raise ValueError(f"cannot read the declaration: {declaration}")


def parse_facts(text: str) -> Facts:
    lines = (line.partition(": ") for line in text.splitlines() if not line.startswith("#"))
    return {name: value for name, _, value in lines}


def describe(header: Path, compiler: str) -> Facts:
    """Reads the header's declarations, and has the C compiler work out their numbers."""
    text = header.read_text(encoding="utf-8")
    asked = [question for each in declarations(text) for question in questions(each)]
    macros = re.findall(r"^#define (HMM_(?!API|VERSION_)\w+) +\S", text, flags=re.MULTILINE)
    asked += [(f"constant {name}", "", name) for name in macros]
    statements = [
        f'printf("{name}: {value}%lld\\n", (long long)({number}));'
        if number
        else f'puts("{name}: {value}");'
        for name, value, number in asked
    ]
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "describe.c"), Path(folder, "describe")
        source.write_text("#include <stdio.h>\nint main(void) {\n" + "\n".join(statements) + "}\n")
        strict = ["-std=c99", "-pedantic", "-Wall", "-Werror"]
        output_of(compiler, *strict, "-include", header, source, "-o", program)
        return parse_facts(output_of(program))


def may_rise(name: str, baseline: Facts) -> bool:
    if name.startswith("sizeof "):
        return baseline.get(f"field {name.split()[1]}.size") == "size_t at 0"
    return name.startswith("constant HMM_MAX_")


def breaks(baseline: Facts, current: Facts) -> list[str]:
    """The changes that a program built against the baseline would not survive."""
    found = []
    for name, old in baseline.items():
        new = current.get(name)
        if new is None:
            found.append(f"{name} is gone")
        elif new != old and not (may_rise(name, baseline) and int(new) > int(old)):
            found.append(f"{name} was {old}, and is {new}")
    for name, new in current.items():
        if name.startswith("field ") and name not in baseline:
            old_size = baseline.get("sizeof " + name.split()[1].split(".")[0], "0")
            if int(new.split()[-1]) < int(old_size):
                found.append(f"{name} lies in what was padding")
    return found


def exports(library: Path) -> set[str]:
    if library.suffix == ".dll":
        names = output_of("objdump", "-p", library).split("[Ordinal/Name Pointer] Table")[1]
        return {line.split()[-1] for line in names.split("\n\n")[0].splitlines() if "[" in line}
    table = "--syms" if library.suffix == ".a" else "--dyn-syms"
    rows = map(str.split, output_of("readelf", "--wide", table, library).splitlines())
    return {
        row[7] for row in rows if len(row) > 7 and row[4] in ("GLOBAL", "WEAK") and row[6] != "UND"
    }


def export_faults(current: Facts, exported: set[str]) -> list[str]:
    declared = {name.split()[1] for name in current if name.startswith("function ")}
    return [f"{name} is declared but not exported" for name in sorted(declared - exported)] + [
        f"{name} is exported but not declared" for name in sorted(exported - declared)
    ]


def main() -> int:
    here = Path(__file__).resolve().parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", type=Path, help="a .so, a .dll or a packaged .a")
    parser.add_argument("--renew", action="store_true", help="add what is new to the baseline")
    parser.add_argument("--header", type=Path, default=here.parents[1] / "include/hmm/hmm.h")
    parser.add_argument("--baseline", type=Path, default=here / "baseline.txt")
    parser.add_argument("--compiler", default="cc")
    options = parser.parse_args()

    current = describe(options.header, options.compiler)
    first = options.renew and not options.baseline.exists()
    baseline = {} if first else parse_facts(options.baseline.read_text())
    faults = [f"breaks the ABI: {each}" for each in breaks(baseline, current)]
    if not faults and options.renew:
        lines = (f"{name}: {value}\n" for name, value in current.items())
        options.baseline.write_text(BASELINE_HEADING + "".join(lines))
    elif not faults and current != baseline:
        faults.append("the ABI has grown: run python3 tests/abi/guard.py --renew")
    for library in options.libraries:
        faults += [f"{library}: {each}" for each in export_faults(current, exports(library))]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
