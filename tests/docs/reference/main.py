"""Checks that docs/reference is up to date with the headers, and that every public call has a description.

Run it from the root of the checkout. With COPSE_UPDATE_GENERATED=1 it rewrites the pages.
"""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import markdown
from declarations import read_file
from entries import Entry, entries_of, undescribed

FOLDER = Path("docs/reference")
NOTICE = "<!-- Generated from the comments in the sources by tests/docs/reference/main.py. Do not edit. -->"


@dataclass
class Page:
    name: str
    title: str
    introduction: str
    sources: list[Path]
    language: str = "cpp"


def headers(*names: str) -> list[Path]:
    return [path for name in names for path in sorted(Path("core").glob(f"**/include/copse/{name}.h"))]


def csharp(*names: str) -> list[Path]:
    return [path for name in names for path in sorted(Path("core/bindings/csharp").glob(f"{name}.cs"))]


CORE = "Link `copse::core`, and include `<copse/copse.h>`. The guide is [Embedding](../embedding.md)."
CSHARP = "All are in the namespace `Copse`. The guide is [C#](../csharp.md)."
PAGES = [
    Page("nodes", "C++: declaring nodes", CORE, headers("registry", "call", "node_definition", "status", "node_file")),
    Page("loading", "C++: loading, errors and logs", CORE, headers("load", "problem", "files", "handlers")),
    Page("agents", "C++: agents, pools and groups", CORE, headers("agent", "pool", "group")),
    Page("values", "C++: values and types", CORE, headers("value", "record", "text_store", "random")),
    Page("saves", "C++: saves and hot reload", CORE, headers("save", "reload")),
    Page("trees", "C++: inspecting and tracing trees", CORE, headers("program", "node_type")),
    Page("debugging", "C++: recording, and attaching the editor",
         "Link `copse::debug`. For `Server`, which is in the namespace `copse::remote`, link `copse::remote`.\n"
         "The guide is [Your own game](../own-game.md).",
         headers("flight_recorder", "game", "remote/server", "remote/protocol", "draw_list", "state_hash",
                 "json/json")),
    Page("navigation", "C++: navigation",
         "Link `copse::nav`. All are in the namespace `copse::nav`. The guide is [Navigation](../navigation.md).",
         headers("nav/grid", "nav/moves", "nav/path_finder", "nav/dijkstra_map", "nav/region_graph", "nav/sight",
                 "nav/steering", "nav/geometry")),
    Page("c", "C", "Include `<copse/copse_c.h>`. The guide is [C](../c.md).", headers("copse_c"), "c"),
    Page("csharp-nodes", "C#: declaring nodes and loading trees", CSHARP,
         csharp("Registry", "Nodes/*", "Values/*"), "csharp"),
    Page("csharp-agents", "C#: agents, pools and saves", CSHARP,
         csharp("Pool", "Agent", "Blackboard", "Group", "Tree", "Saves", "Copse*"), "csharp"),
    Page("csharp-debugging", "C#: recording", CSHARP, csharp("Recording/*"), "csharp"),
]

INDEX = """# API reference

The calls that a game can make in C++, C and C#. Lua has [a page of its own](../lua-reference.md).
If you are new to Copse, read [Embedding](../embedding.md) first.

| Word | Meaning |
|---|---|
| Agent | One character's run of a tree |
| Blackboard, key | An agent's variables, and one of them |
| Context | Your own object for an agent, usually the character. Each hook is given it. |
| Hook | A function of yours that a node runs when it starts, ticks, is halted or ends |
| Halt | To stop a running node before it has finished |
| Export | One file that holds a tree with all its subtrees |
| Node file | A file that describes your node types to the editor |
| Misuse | A C++ call that can never work. It throws the exception that is named, or aborts in a build without them. |

C++ names are in the namespace `copse`, unless a page says otherwise. In a signature, `detail::BoundCompound` stands
for a struct that is bound with `Record`, or a `List`; and `detail::ParamOf<T>` is `T`, but `double` for a `float` and
`Name` for text. Plain copying, moving and destroying are not listed, and nor is what a header marks as internal."""


def unlisted_sources() -> list[Path]:
    """Files that have something public, and that no page shows."""
    listed = {source for page in PAGES for source in page.sources}
    public = headers("*", "nav/*") + csharp("*", "[A-Z]*/*")
    return [path for path in public if path not in listed and entries_of(read_file(path))]


def text_of(parts: list[str]) -> str:
    return "\n\n".join(part for part in [NOTICE, *parts] if part) + "\n"


def page_text(page: Page, by_source: dict[Path, list[Entry]]) -> str:
    parts = [f"# {page.title}", f"Part of the [API reference](README.md). {page.introduction}"]
    everything = [entry for entries in by_source.values() for entry in entries]
    parts.append(markdown.contents(everything))
    for source, entries in by_source.items():
        for entry in entries:
            heading, *rest = markdown.paragraphs(entry, page.language, 3 if page.language == "c" else 2)
            header = f"In `<{source.as_posix().partition('include/')[2]}>`. " if page.language == "cpp" else ""
            parts += [heading, (header + markdown.inheritance(entry, everything)).strip(), *rest]
    return text_of(parts)


def main() -> int:
    problems = [f"{path}: no page lists this file; add it to PAGES" for path in unlisted_sources()]
    wanted = {}
    index = [INDEX]
    for page in PAGES:
        by_source = {source: entries_of(read_file(source)) for source in page.sources}
        entries = [entry for each in by_source.values() for entry in each]
        problems += [f"{each.place}: {each.name or 'this'} has no description" for each in undescribed(entries)]
        wanted[FOLDER / f"{page.name}.md"] = page_text(page, by_source)
        index += [f"## [{page.title}]({page.name}.md)", markdown.contents(entries, f"{page.name}.md")]
    wanted[FOLDER / "README.md"] = text_of(index)

    problems += [f"{path}: this page is not generated; delete it" for path in FOLDER.glob("*") if path not in wanted]
    for path, text in wanted.items():
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if os.environ.get("COPSE_UPDATE_GENERATED") == "1":
            FOLDER.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        else:
            problems.append(f"{path}: out of date; run this test with COPSE_UPDATE_GENERATED=1")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
