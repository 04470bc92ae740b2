"""Tables read alike in whichever dialect they were saved, or else fault with a line and a cause."""

import csv
import io
import random
import re

import harness

Rows = list[list[str]]

# Each field is followed by a unit separator, each row by a record's, and each table by a group's.
READER = r"""import "csv";
for (path in arguments()) (
  var rows = load_csv(path);
  assert(parse_csv(format_csv(rows)) == rows, "it does not read back");
  var lines = map(rows, fun (row) -> join(map(row, fun (field) -> field + "\u{1f}")) + "\u{1e}");
  print(join(lines) + "\u{1d}");
)"""

RAIN = [["city", "rain"], ["Cairo", "25.25"], ["Oslo", "763.5"]]
READ: list[tuple[str, Rows]] = [
    ("city;rain\nCairo;25,25\nOslo;763,5\n", RAIN),
    ("city\train\nCairo\t25,25\nOslo\t763,5\n", RAIN),
    ("SEP=|\ncity|rain\nCairo|25.25\nOslo|763.5", RAIN),
    ("sep=;;\n;\ncity;rain\n \nCairo;25,25\n ; \nOslo;763,5\n;\n", RAIN),
    ("Rain\ncity;rain\nCairo;25,25\nOslo;763,5\n", [["Rain"], *RAIN]),
    ("Rain; mm\ncity,rain\nCairo,25.25\nOslo,763.5\n", [["Rain; mm"], *RAIN]),
    ("A\nB\nC\nD\ncity;rain\nCairo;25,25\nOslo;763,5\n", [["A"], ["B"], ["C"], ["D"], *RAIN]),
    ("a;b\n1\xa0234,5;1 234,5\n", [["a", "b"], ["1234.5", "1234.5"]]),
    ('"a, b";1,5\n"c";2,5', [["a, b", "1.5"], ["c", "2.5"]]),
    ("a;b, c;d\n1,5;-2,5e3;1.234,5\n", [["a", "b, c", "d"], ["1.5", "-2.5e3", "1234.5"]]),
    ("a;b\n1,234;0,125\n", [["a", "b"], ["1.234", "0.125"]]),
    ("a;b\n1.234;0.125\n", [["a", "b"], ["1.234", "0.125"]]),
    ("a\tb\n1,234\t2.5\n", [["a", "b"], ["1,234", "2.5"]]),
    ("a;b\n1,2;0,5\n1,2,3;1.1.2027\n", [["a", "b"], ["1,2", "0.5"], ["1,2,3", "1.1.2027"]]),
    ('a,b\n"1,5",x;y\n', [["a", "b"], ["1,5", "x;y"]]),
    ("note\nthis; that\nmore\n", [["note"], ["this; that"], ["more"]]),
    ("name,scores\nAda,1,2,3\n", [["name", "scores"], ["Ada", "1", "2", "3"]]),
    ("1,2\n3\n4,5,6", [["1", "2"], ["3"], ["4", "5", "6"]]),
    ('a,b\n"",""\n', [["a", "b"], ["", ""]]),
    (";;\n;;\n", []),
]
REFUSED = [
    ("\nCairo;25,25\nOslo;763,5\n", 2, "separated by commas or by semicolons"),
    ("a;b\tc\nd;e\tf\n", 1, "separated by semicolons or by tabs"),
    ("city;rain, mm;note\nCairo;25,25\n", 2, "separated by commas or by semicolons"),
    ("Rain, 2020\ncity;rain, mm\nCairo;25,25\n", 3, "separated by commas or by semicolons"),
    ("a, b\nc, d\ne, f\ncity;rain\nCairo;25,25\n", 5, "separated by commas or by semicolons"),
    ("rain\n25\n763,5\n", 3, "a comma may be in a number"),
    ("city,rain\nCairo,25\nOslo,763,5\n", 3, "a comma may be in a number"),
    ("city;rain\nCairo;25\nOslo;1,234\n", 3, '"1,234" may have decimals or be in the thousands'),
    ("city;rain\nCairo;25,25\nOslo;1.234\n", 3, '"1.234" has a point'),
    ("city;rain\nCairo;25\nZürich;1.134\n", 3, '"1.134" may have decimals or be in the thousands'),
    ('a;b\r"c;d\re', 2, "a quote is never closed"),
    ('a;b\n"c"d;e', 2, "a field goes on after its closing quote"),
]

WORDS = ["Cairo", "São Paulo", "", "x", "two words", "😀"]
AWKWARD = ["Washington, D.C.", "this; that", "a\tb", 'a 5" nail', '"', "two\nlines", ",", ";",
           "a,b;c"]


def random_table(dice: random.Random, is_tidy: bool) -> Rows:
    """A tidy one has a plain header and no number that looks like thousands."""
    def text() -> str:
        return dice.choice(AWKWARD if not is_tidy and dice.random() < 0.4 else WORDS)

    def number() -> str:
        decimals = dice.choice([0, 1, 2, 4] if is_tidy else [0, 1, 2, 3])
        return f"{dice.uniform(-1200, 1200):.{decimals}f}"

    columns = [dice.choice([text, number]) for _ in range(dice.randint(2, 5))]
    rows = [[column() for column in columns] for _ in range(dice.randint(1, 8))]
    if is_tidy or dice.random() < 0.6:
        rows.insert(0, ["name " + text() for _ in columns])
    return [row for row in rows if "".join(row).strip(",;\t")]


def saved(dice: random.Random, rows: Rows, separator: str) -> bytes:
    if separator != "," and dice.random() < 0.5:
        rows = [[re.sub(r"(?<=\d)\.", ",", field) for field in row] for row in rows]
    text, line_end = io.StringIO(), dice.choice(["\n", "\r\n"])
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end,
                        quoting=dice.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL]))
    if dice.random() < 0.2:
        text.write(f"sep={separator}{line_end}")
    for row in rows:
        if dice.random() < 0.2:
            text.write(dice.choice(["", " ", separator * (len(row) - 1)]) + line_end)
        writer.writerow(row)
    return text.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"]))


class Tables(harness.TestCase):
    def read_all(self, files: list[bytes]) -> list[Rows | str]:
        """For each file, its rows or its fault."""
        program = self.folder / "reader"
        self.succeed(harness.ssc("build", self.write("reader.ssc", READER), "-o", program))
        paths = [self.write(f"{i}.csv", file).name for i, file in enumerate(files)]
        results: list[Rows | str] = []
        while len(results) < len(paths):
            run = harness.run(program, *paths[len(results):], cwd=self.folder)
            results += [[row.split("\x1f")[:-1] for row in table.split("\x1e")[:-1]]
                        for table in run.stdout.split("\x1d\n")[:-1]]
            if run.returncode:
                self.assertEqual(run.returncode, 1)
                results.append(run.stderr)
        return results

    def test_dialects(self) -> None:
        for (text, rows), result in zip(READ, self.read_all([text.encode() for text, _ in READ])):
            self.assertEqual(result, rows, text)

    def test_doubt_is_a_fault_with_the_file_the_line_and_the_cause(self) -> None:
        results = self.read_all([text.encode() for text, _, _ in REFUSED])
        for i, ((text, line, cause), result) in enumerate(zip(REFUSED, results)):
            self.assertRegex(str(result),
                             rf'error: .*{re.escape(cause)}.*, on line {line} of "{i}.csv"', text)

    def test_random_tables_read_back_or_fault(self) -> None:
        dice = random.Random(11)
        cases = [(rows, is_tidy, saved(dice, rows, separator))
                 for is_tidy in (True, False) * 500
                 for rows in [random_table(dice, is_tidy)] for separator in ",;\t"]
        results = self.read_all([file for _, _, file in cases])
        for i, ((rows, is_tidy, file), result) in enumerate(zip(cases, results)):
            if isinstance(result, str) and not is_tidy:
                self.assertRegex(result, rf'on line \d+ of "{i}.csv"; give the separator', file)
            else:
                self.assertEqual(result, rows, file)
        self.assertLess(sum(isinstance(result, str) for result in results), len(cases) / 20)
