"""The language server, driven over its pipes and from Neovim. In sources, `‸` marks the cursor."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import harness
from lsp_client import CAPABILITIES, Client, Json, Refusal, index_of, position

EDITORS = harness.ROOT / "compiler" / "lsp" / "editors"

SHAPES = """\
## A place on the board.
type Point = { x: Int, y: Int };
enum Shape { Dot(at: Point), Empty };
## Moves a point to the right.
def shift(p: Point, by: Int = 1): Point = Point(x: p.x + by, y: p.y);
private def hidden() 1;
"""

IMPORT = 'import "./shapes.ssc"; '

SHADER = """\
var corner = array(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0));
render <
  var glow = random();
  vertex <
    var side = int(corner.x * corner.y);
    gl_Position = vec4(corner, 1);
    fragment < gl_FragColor = vec4(corner, glow) * side * gl_FragCoord.x >
  >;
>
"""


class Session(harness.TestCase):
    capabilities = CAPABILITIES

    def setUp(self) -> None:
        super().setUp()
        self.folder = self.folder.resolve() / "my gäme"
        self.shapes = self.write("shapes.ssc", SHAPES)
        self.main = self.folder / "main.ssc"  # never saved
        self.client = Client()
        self.offers = self.client.initialize(self.folder, self.capabilities)["capabilities"]

    def tearDown(self) -> None:
        self.client.request("shutdown")
        self.client.notify("exit")
        self.assertEqual(self.client.close(), 0)

    def ask(self, what: str, marked: str, path: Path | None = None, **more: Json) -> Json:
        self.text = marked.replace("‸", "")
        self.client.edit(path or self.main, self.text)
        return self.client.ask(what, path or self.main, position(marked, marked.find("‸")), **more)

    def hover(self, marked: str) -> str:
        return str(self.ask("hover", marked)["contents"]["value"])

    def labels(self, marked: str) -> list[str]:
        return [item["label"] for item in self.ask("completion", marked)["items"]]

    def text_of(self, uri: str) -> str:
        path = Path(unquote(uri.removeprefix("file://")))
        return self.text if path == self.main else path.read_text()

    def place(self, location: Json) -> str:
        """Such as "main.ssc:3:name"."""
        text, span = self.text_of(location["uri"]), location["range"]
        spelling = text[index_of(text, span["start"]):index_of(text, span["end"])]
        return f"{location['uri'].rsplit('/', 1)[1]}:{span['start']['line'] + 1}:{spelling}"

    def rename(self, marked: str, name: str) -> dict[str, str]:
        """The edited texts, by file name."""
        texts = {}
        for change in self.ask("rename", marked, newName=name)["documentChanges"]:
            uri = change["textDocument"]["uri"]
            text = self.text_of(uri)
            for edit in reversed(change["edits"]):
                start, end = (index_of(text, edit["range"][side]) for side in ("start", "end"))
                text = text[:start] + edit["newText"] + text[end:]
            texts[uri.rsplit("/", 1)[1]] = text
        return texts


class Errors(Session):
    def test_errors_come_and_go(self) -> None:
        first, second = self.client.edit(self.main, "var a = ;\nvar b = (1")
        self.assertIn("expected an expression", first["message"])
        self.assertEqual(second["range"]["start"], {"line": 1, "character": 8})
        (error,) = self.client.edit(self.main, "var speed = 1; print(sped)")
        self.assertRegex(error["message"], "`sped`.*\nhelp: .*`speed`")
        self.assertEqual(self.client.edit(self.main, "var speed = 1; print(speed)"), [])

    def test_positions_count_utf16_units(self) -> None:
        for mark in "", "\ufeff":
            (error,) = self.client.edit(self.main, mark + 'print("é😀世", nothing)\r\n')
            self.assertEqual(error["range"], {"start": {"line": 0, "character": 14 + len(mark)},
                                              "end": {"line": 0, "character": 21 + len(mark)}})
            self.assertIn("var b: Int", self.hover(mark + 'var b = 1; print("😀😀😀",‸b,"")'))

    def test_related_places(self) -> None:
        (error,) = self.client.edit(self.main, "type A = Int;\ntype A = Int")
        (related,) = error["relatedInformation"]
        self.assertEqual(related["message"], "first declared here")
        self.assertEqual(related["location"]["range"]["start"], {"line": 0, "character": 5})

    def test_every_line_ending_counts(self) -> None:
        (error,) = self.client.edit(self.main, "1;\r2;\r\n3;\n\r nothing")
        self.assertEqual(error["range"]["start"], {"line": 4, "character": 1})

    def test_an_edit_with_broken_characters_is_not_lost(self) -> None:
        (error,) = self.client.edit(self.main, 'print("\ud83d \\\\ud83d \ude00😀", nothing)')
        self.assertEqual(error["range"]["start"]["character"], 23)
        document = {"uri": self.main.as_uri(), "version": 2}
        change = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {
            "textDocument": document, "contentChanges": [{"text": "# café"}]}}, ensure_ascii=False)
        self.client.write(change.encode("latin-1"))
        self.assertEqual(self.client.read()["params"], {**document, "diagnostics": []})

    def test_an_unsaved_import_counts_until_it_is_closed(self) -> None:
        self.assertEqual(self.client.edit(self.main, 'import "./shapes.ssc";\nPoint(1, 2)'), [])
        self.client.edit(self.shapes, "var = 1")
        self.client.ask("documentSymbol", self.main)  # waits for what the edit published
        (error,) = self.client.errors[self.main.as_uri()]
        self.assertIn("shapes.ssc:1:5: expected a name", error["message"])
        self.assertEqual(error["range"]["end"], {"line": 0, "character": 21})

        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.shapes.as_uri()}})
        self.client.ask("documentSymbol", self.main)
        self.assertEqual(self.client.errors, {self.main.as_uri(): [], self.shapes.as_uri(): []})


class Hover(Session):
    def test_types_and_documentation(self) -> None:
        text = self.hover(IMPORT + 'sh‸ift(Point(1, 2))')
        self.assertIn("def shift(p: Point, by: Int = 1): Point", text)
        self.assertIn("Moves a point to the right.", text)
        self.assertIn("sine", self.hover("s‸in(1)"))
        self.assertIn("var v: Vec2", self.hover("var v = vec2(1); print(v‸ +"))
        self.assertIn("sine", self.hover("s‸in("))
        self.assertIn("var first: T", self.hover("def unused{T}(a: T Array) (var fi‸rst = a[0])"))
        self.assertIsNone(self.ask("hover", "1 ‸ + 2"))

    def test_stages_and_crossings(self) -> None:
        uniform = self.hover(SHADER.replace("glow)", "‸glow)"))
        self.assertIn("Stage: render. Used here in fragment.", uniform)
        self.assertIn("as a uniform", uniform)
        attribute = self.hover(SHADER.replace("corner, glow", "‸corner, glow"))
        self.assertRegex(attribute, "(?s)Stage: setup.*an attribute.*a varying, interpolated")
        self.assertIn("flat varying", self.hover(SHADER.replace("* side", "* ‸side")))

    def test_passes_and_waits(self) -> None:
        text = "var a = array(1); compute < for (i in 0..1) a[i] = 2 * i >; print(a[0])"
        self.assertIn("A pass writes each round's own element",
                      self.hover(text.replace("a[i]", "‸a[i]")))
        self.assertIn("compute", self.hover(text.replace("* i", "* ‸i")))
        self.assertIn("The host may wait here", self.hover(text.replace("a[0]", "‸a[0]")))


class Navigation(Session):
    def test_definitions(self) -> None:
        for marked, expected in (("var a = 1;\nvar a = 2;\n‸a", "main.ssc:2:a"),
                                 (IMPORT + 'Point(1, 2).‸y', "shapes.ssc:2:y"),
                                 ('import "./sh‸apes.ssc"', "shapes.ssc:1:"),
                                 (IMPORT + 'Sh‸ape.Empty', "shapes.ssc:3:Shape")):
            (location,) = self.ask("definition", marked)
            self.assertEqual(self.place(location), expected)

    def test_a_library_file_opens_without_errors(self) -> None:
        (location,) = self.ask("definition", "mat4.cr‸eate()")
        self.assertRegex(self.place(location), r"^gl_matrix.ssc:\d+:mat4.create$")
        path = Path(unquote(location["uri"].removeprefix("file://")))
        self.assertEqual(self.client.edit(path, path.read_text()), [])

    def test_references_reach_files_that_are_not_open(self) -> None:
        self.write("levels/one.ssc", 'import "../shapes.ssc";\nPoint(1, 2).shift()')
        self.write("unrelated.ssc", "def shift() 1; shift()")
        marked = 'import "./shapes.ssc";\n‸shift(Point(1, 2)); var shift = 1; shift'
        uses = ["main.ssc:2:shift", "one.ssc:2:shift"]
        for declaration in [], ["shapes.ssc:5:shift"]:
            context = {"includeDeclaration": bool(declaration)}
            found = self.ask("references", marked, context=context)
            self.assertEqual(sorted(map(self.place, found)), uses + declaration)
        self.assertEqual(len(self.ask("documentHighlight", marked)), 1)

    def test_symbols(self) -> None:
        def names(symbols: list[Json]) -> str:
            return " ".join(symbol["name"] + f"({names(symbol['children'])})" for symbol in symbols)
        found = names(self.ask("documentSymbol", SHAPES + SHADER + "; def unfinished(a: "))
        self.assertEqual(found.replace("()", ""), "Point(x y) Shape(Dot Empty) shift hidden corner "
                                                  "render(vertex(fragment)) unfinished")


class Rename(Session):
    def test_a_field_across_files(self) -> None:
        texts = self.rename(IMPORT + 'var x = Point(x: 1, y: 2); x.‸x + vec2(1).x', "col")
        self.assertEqual(texts["main.ssc"],
                         IMPORT + 'var x = Point(col: 1, y: 2); x.col + vec2(1).x')
        self.assertEqual(texts["shapes.ssc"], re.sub(r"\bx\b", "col", SHAPES))

    def test_every_kind_of_name(self) -> None:
        for marked in ("enum ‸Old { A(n: Int) }; var a: Old? = Old.A(1)",
                       "enum ‸Old { A(n: Int), B }; match (Old.B) { Old.A(n) -> n, (Old.B) -> 0 }",
                       "enum E { ‸Old, B }; match (E.Old) { Old -> 1, E.B -> 2 }",
                       "type ‸Old = { n: Int }; def f(a: Old Array) match (a[0]) { Old(n) -> n }",
                       "def f{Old}(a: Old Array): ‸Old = a[0]; f(array(1))",
                       "def f(‸old: Int) old + 1; f(old: 2)",
                       "var ‸old = 1; def unused{T}(a: T) old; type P = { n: Int = old }",
                       "enum E { A(‸old: Int) }; match (A(1)) { A(old: n) -> n }",
                       "type P = { n: Int }; type ‸Old = P; Old(1)",
                       "def ‸old(c: <Int>) c; !< @old 1 >",
                       "def ‸ns.old() 1; ns.old()",
                       "for ((‸old, b) in array((1, 2))) old += b",
                       'var ‸old = 1; old += 1; !< %[old] + old >'):
            expected = re.sub(r"(ns\.)?[oO]ld", "fresh", marked.replace("‸", ""))
            self.assertEqual(self.rename(marked, "fresh"), {"main.ssc": expected})

    def test_edits_name_the_version_of_an_open_document(self) -> None:
        changes = self.ask("rename", IMPORT + "‸Point(1, 2)", newName="Spot")["documentChanges"]
        self.assertCountEqual([change["textDocument"] for change in changes],
                              [{"uri": self.main.as_uri(), "version": 1},
                               {"uri": self.shapes.as_uri(), "version": None}])

    def test_an_importers_names_are_not_captured(self) -> None:
        self.write("other.ssc", 'import "./main.ssc"; sin(1.5)')
        with self.assertRaisesRegex(Refusal, "would clash .*other.ssc"):
            self.rename("def ‸wave(x: Float) x", "sin")

    def test_refusals(self) -> None:
        for marked, name, reason in (
                ("‸sin(1)", "sine", "belongs to the library"),
                ("extern def ‸cbrt(x: Float): Float", "root", "name in C"),
                ("var ‸a = 1; a", "while", "cannot be a name"),
                ("var ‸a = 1; a", "b c", "cannot be a name"),
                ("var a = 1; var ‸b = 2; a + b", "a", "would clash"),
                ("var ‸a = 1; var b = 2; a + b", "b", "would clash"),
                ("def ‸f(x: Float) x; f(1) + sin(1)", "sin", "would clash"),
                ("type P = { ‸x: Int }; def f{T}(p: T) p.x", "y", "main.ssc:1:39")):
            with self.assertRaisesRegex(Refusal, reason):
                self.rename(marked, name)


class Completion(Session):
    def test_names_in_scope(self) -> None:
        labels = self.labels(IMPORT + 'def f(arg: Int) (var near = 1; ‸; var later = 2)')
        self.assertEqual(labels[:2], ["near", "arg"])
        self.assertLessEqual({"shift", "Point", "sin", "mat4", "Vec3", "while"}, set(labels))
        self.assertFalse({"later", "hidden", "+", "mat4.create"} & set(labels))
        self.assertIn("item", self.labels("render < for (item in 0..3) (\n  print(‸"))

    def test_members(self) -> None:
        labels = self.labels(IMPORT + 'var p = Point(1, 2);\nprint(p.‸\nvar q = 1')
        self.assertEqual(labels[:3], ["x", "y", "shift"])
        self.assertNotIn("sin", labels)
        self.assertIn("push", self.labels("array(1).pu‸"))
        self.assertEqual(self.labels("(1, 2).‸")[:2], ["0", "1"])
        self.assertIn("translate", self.labels("mat4.‸"))
        self.assertEqual(sorted(self.labels(IMPORT + 'Shape.‸')), ["Dot", "Empty"])

    def test_swizzles(self) -> None:
        labels = self.labels("render < vertex < var v = vec3(1); gl_Position = vec4(v.‸")
        self.assertLessEqual({"x", "xy", "xyz", "rgb", "normalize", "sin"}, set(labels))
        self.assertNotIn("w", labels)
        self.assertLessEqual({"zy", "zyx", "zyz"}, set(self.labels("vec3(1).zy‸")))

    def test_nothing_in_comments_strings_or_numbers(self) -> None:
        for marked in "1 # a.‸", 'print("a.‸")', 'print("a.‸', "1.‸ ":
            self.assertIsNone(self.ask("completion", marked))


class Signatures(Session):
    def test_the_active_parameter(self) -> None:
        for call, expected in (("shift(‸", "p: Point"), ("shift(Point(1, 2)‸", "p: Point"),
                               ("shift(Point(1, 2), ‸", "by: Int = 1"),
                               ("shift(Point(1,‸))", "y: Int"), ("shift(by: ‸)", "by: Int = 1"),
                               ("Point(1, 2).shift(‸)", "by: Int = 1"),
                               ("Shape.Dot(‸", "at: Point"),
                               ("array(1, 2, ‸", "elements: T")):
            answer = self.ask("signatureHelp", IMPORT + call)
            signature = answer["signatures"][answer["activeSignature"]]
            start, end = signature["parameters"][answer["activeParameter"]]["label"]
            self.assertEqual(signature["label"][start:end], expected)
        self.assertIsNone(self.ask("signatureHelp", "sin(1)‸"))

    def test_offsets_tell_like_parameters_apart(self) -> None:
        marked = 'def f(s: String = "😀", ab: Int = 1, b: Int = 1) 1; f(‸)'
        answer = self.ask("signatureHelp", marked)
        labels = [parameter["label"] for parameter in answer["signatures"][0]["parameters"]]
        self.assertEqual(labels, [[6, 22], [24, 35], [37, 47]])

    def test_the_chosen_overload_is_active(self) -> None:
        answer = self.ask("signatureHelp", 'def f(a: Int) 1; def f(a: String) 2; f(‸"")')
        self.assertIn("a: String", answer["signatures"][answer["activeSignature"]]["label"])


class NoCapabilities(Session):
    capabilities = {}

    def test_text_has_no_markup_object(self) -> None:
        marked = IMPORT + "shift(‸"
        (signature,) = self.ask("signatureHelp", marked)["signatures"]
        self.assertEqual(signature, {"label": "def shift(p: Point, by: Int = 1): Point",
                                     "documentation": "Moves a point to the right.",
                                     "parameters": [{"label": "p: Point"},
                                                    {"label": "by: Int = 1"}]})
        items = {item["label"]: item for item in self.ask("completion", marked)["items"]}
        self.assertEqual(items["Point"]["documentation"], "A place on the board.")
        self.assertLessEqual(max(item["kind"] for item in items.values()), 18)
        self.assertRegex(self.ask("hover", "var ‸a = 1")["contents"], "^```ssc\nvar a: Int\n```")

    def test_symbols_are_flat(self) -> None:
        found = [(symbol.get("containerName"), self.place(symbol["location"]), symbol["kind"])
                 for symbol in self.ask("documentSymbol", "enum E { A }; type P = { x: Int }")]
        self.assertEqual(found, [(None, "main.ssc:1:enum E { A }", 10), ("E", "main.ssc:1:A", 9),
                                 (None, "main.ssc:1:type P = { x: Int }", 5),
                                 ("P", "main.ssc:1:x: Int", 8)])

    def test_related_places_are_in_the_message(self) -> None:
        (error,) = self.client.edit(self.main, "type A = Int;\ntype A = Int")
        self.assertNotIn("relatedInformation", error)
        self.assertIn("main.ssc:1:6: first declared here", error["message"])

    def test_rename_is_unprepared_and_unversioned(self) -> None:
        self.assertIs(self.offers["renameProvider"], True)
        (edit,) = self.ask("rename", "var ‸a = 1", newName="b")["changes"][self.main.as_uri()]
        self.assertEqual(edit["newText"], "b")


class OtherCapabilities(Session):
    capabilities = {"general": {"positionEncodings": ["utf-7", "utf-8", "utf-16"]},
                    "textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}

    def test_plain_text_and_positions_in_bytes(self) -> None:
        self.assertEqual(self.offers["positionEncoding"], "utf-8")
        self.client.edit(self.main, '\ufeff"é😀";var a = 1')
        span = {"start": {"line": 0, "character": 16}, "end": {"line": 0, "character": 17}}
        self.assertEqual(self.client.ask("hover", self.main, span["end"]), {
            "contents": {"kind": "plaintext", "value": "var a: Int\n\nStage: setup."},
            "range": span})


class Files(Session):
    def test_an_import_that_another_program_changes(self) -> None:
        client = Client()
        client.initialize(self.folder,
                          {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        request = client.read()
        (registration,) = request["params"]["registrations"]
        self.assertEqual(registration["method"], "workspace/didChangeWatchedFiles")
        client.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": None}).encode())
        self.assertEqual(client.edit(self.main, IMPORT + "Point(1, 2)"), [])
        self.shapes.unlink()
        deletion = {"uri": self.shapes.as_uri(), "type": 3}
        client.notify(registration["method"], {"changes": [deletion]})
        self.assertIn("shapes.ssc", client.read()["params"]["diagnostics"][0]["message"])
        client.close()

    def test_folders_come_and_go(self) -> None:
        other = self.write("../other/user.ssc", f'import "{self.shapes}"; shift(Point(1, 2))')
        folders = [{"uri": other.resolve().parent.as_uri(), "name": "other"}]
        for added, removed, count in (folders, [], 2), ([], folders, 1):
            self.client.notify("workspace/didChangeWorkspaceFolders",
                               {"event": {"added": added, "removed": removed}})
            self.assertEqual(len(self.ask("references", IMPORT + "‸shift(Point(1, 2))")), count)

    def test_two_names_for_one_file_are_two_documents(self) -> None:
        link = self.folder / "link.ssc"
        link.symlink_to(self.shapes)
        self.assertEqual(len(self.client.edit(self.shapes, "var unsaved = 1; nothing")), 1)
        self.assertEqual(self.client.edit(link, "var other = 1"), [])
        self.assertEqual(self.client.ask("documentSymbol", self.shapes)[0]["name"], "unsaved")
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": link.as_uri()}})
        self.assertIn("var unsaved", self.hover(IMPORT + "‸unsaved"))
        self.assertEqual(len(self.client.errors[self.shapes.as_uri()]), 1)

    def test_answers_keep_the_editors_name_for_a_folder(self) -> None:
        link = self.folder.parent / "link"
        link.symlink_to(self.folder)
        client = Client()
        client.initialize(link)
        client.edit(link / "main.ssc", IMPORT + "\nPoint(1, 2)")
        (location,) = client.ask("definition", link / "main.ssc", {"line": 1, "character": 0})
        self.assertEqual(location["uri"], (link / "shapes.ssc").as_uri())
        client.close()

    def test_the_spellings_of_a_uri(self) -> None:
        path = self.shapes.as_uri().removeprefix("file://")
        for uri, is_local in ((f"file:{path}", True), (f"FILE://localhost{path}?q#f", True),
                              (f"file://{path}%00", False), (f"file://elsewhere{path}", False)):
            found = self.client.request("textDocument/documentSymbol",
                                        {"textDocument": {"uri": uri}})
            self.assertEqual(bool(found), is_local, uri)


class Protocol(harness.TestCase):
    def test_bad_messages_are_refused_and_the_session_goes_on(self) -> None:
        client = Client("--stdio")
        with self.assertRaisesRegex(Refusal, "-32002"):
            client.request("shutdown")
        client.initialize(self.folder)
        call = b'{"jsonrpc":"2.0","id":1,"method":%s}'
        hover = call % b'"textDocument/hover","params":{"textDocument":{"uri":"a:b"}%s}'
        for body, code in ((b"{", -32700), (b"[]", -32600), (b'{"id":1,"method":"x"}', -32600),
                           (call % b'"x","id":[]', -32600), (call % b'"x","params":1', -32600),
                           (call % b'"initialize"', -32600), (call % b'"$/x"', -32601),
                           (call % b'"textDocument/hover"', -32602), (hover % b"", -32602),
                           (hover % b',"position":{"line":-1,"character":0}', -32602)):
            client.write(body)
            with self.assertRaisesRegex(Refusal, str(code)):
                client.response()
        client.write(call % b'"shutdown"', b"Content-Type: application/json; charset=latin1\r\n")
        with self.assertRaisesRegex(Refusal, "utf-8"):
            client.response()

        client.notify("$/cancelRequest", {"id": 1})
        beyond = {"line": 2**40, "character": 2**40}
        self.assertIsNone(client.ask("hover", self.folder / "absent.ssc", beyond))
        client.edit(self.folder / "a.ssc", "var a = 1; a")
        answer = client.ask("hover", self.folder / "a.ssc", beyond)
        self.assertIn("var a", answer["contents"]["value"])
        self.assertEqual(client.close(), 1)  # as it was not shut down

    def test_broken_framing_is_explained(self) -> None:
        for length, reason in ("x", "no Content-Length"), ("9" * 30, "too large"):
            result = harness.ssc("lsp", stdin=f"Content-Length: {length}\r\n\r\n{{}}")
            self.assertEqual(result.returncode, 1)
            self.assertIn(reason, result.stdout)


class Editors(harness.TestCase):
    def test_neovim_with_the_manuals_set_up(self) -> None:
        manual = (harness.ROOT / "lang-spec" / "editors.md").read_text()
        (set_up,) = re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)
        self.write("init.lua", set_up.replace("/usr/local/share/ssc/editors", str(EDITORS)))
        self.write("shapes.ssc", SHAPES)
        main = self.write("main.ssc", 'import "./shapes.ssc";\nvar p = Point(1, 2); # here\n'
                                      'print("😀", shift(p));\nrender < >\n')
        home = {f"XDG_{kind}_HOME": str(self.folder / ".home")
                for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        result = harness.run("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "main.ssc",
                             "-c", f"luafile {harness.TESTS / 'neovim.lua'}", cwd=self.folder,
                             env={**home, "PATH": f"{harness.BUILD}:{os.environ['PATH']}"})
        seen = json.loads(self.succeed(result))
        self.assertEqual(seen["groups"], ["sscInclude", "sscString", "sscKeyword", "sscType",
                                          "sscNumber", "sscComment", "sscStage"])
        self.assertEqual(seen["error"], len('print("😀", '.encode()))
        self.assertEqual(seen["definition"], ["shapes.ssc", 5, 4])
        self.assertIn('print("😀", nudge(p));', main.read_text())
        self.assertIn("def nudge(", (self.folder / "shapes.ssc").read_text())

    def test_highlighters_know_every_keyword(self) -> None:
        lexer = (harness.ROOT / "compiler" / "syntax" / "lexer.re").read_text()
        keywords = set(re.findall(r'^ +"([a-z]+)"', lexer, re.MULTILINE))
        self.assertIn("while", keywords)
        vim = (EDITORS / "vim" / "syntax" / "ssc.vim").read_text()
        patterns = json.loads((EDITORS / "vscode" / "ssc.tmLanguage.json").read_text())["patterns"]
        for keyword in keywords:
            self.assertRegex(vim, rf"syntax .*\b{keyword}\b")
            rules = [rule for rule in patterns if re.match(rule.get("match", '"'), f"{keyword} <")]
            self.assertTrue(rules, keyword)
