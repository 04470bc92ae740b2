"""Seeded random programs on both sides of the errors for overflowing constants and lost writes."""

import random
import re

import harness


def wrapped(number):
    return (number + 2 ** 31) % 2 ** 32 - 2 ** 31


def constant(dice, depth):
    """Its text, its value as an Int, and its true value."""
    if depth == 0:
        number = dice.choice([1, 7, 24, 60, 1000, 65536, 2_000_000_000])
        return str(number), number, number
    (left, a, exact_a), (right, b, exact_b) = (constant(dice, dice.randrange(depth)) for _ in "ab")
    symbol = dice.choice("+-**")
    apply = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__}[symbol]
    return f"({left} {symbol} {right})", wrapped(apply(a, b)), apply(exact_a, exact_b)


def steps(dice, depth):
    """Lines that read and write the copy `e`, and a function that does the same to a dictionary."""
    lines, runs = [], []
    for _ in range(dice.randint(1, 3)):
        field, other, n = dice.choice("ab"), dice.choice("ab"), dice.randint(1, 9)
        inner, run = steps(dice, depth - 1) if depth else (["();"], lambda e, seen: None)
        text, step = dice.choice([
            ([f"e.{field} += {n};"], lambda e, seen, f=field, n=n: e.update({f: e[f] + n})),
            ([f"e.{field} = e.{other} + {n};"],
             lambda e, seen, f=field, o=other, n=n: e.update({f: e[o] + n})),
            ([f"raise(e.{field});"], lambda e, seen, f=field: e.update({f: e[f] + 1})),
            ([f"print(e.{field});"], lambda e, seen, f=field: seen.append(e[f])),
            (["for (i in 0..2) (", *inner, ");"],
             lambda e, seen, run=run: [run(e, seen) for _ in range(2)]),
            ([f"if (e.{field} % 2 == 0) (", *inner, ");"],
             lambda e, seen, f=field, run=run: e[f] % 2 == 0 and run(e, seen)),
        ])
        lines += text
        runs.append(step)
    return lines, lambda e, seen: [step(e, seen) for step in runs]


class Refusals(harness.TestCase):
    def refused_lines(self, lines, message):
        self.write("main.ssc", "\n".join(lines))
        report = harness.ssc("check", "main.ssc", cwd=self.folder).stderr
        errors = re.findall(r"^main.ssc:(\d+):\d+: error: (.*)", report, re.MULTILINE)
        self.assertEqual([text for _, text in errors if message not in text], [])
        return {int(line) - 1 for line, _ in errors}

    def test_a_constant_is_refused_just_if_it_would_be_wrong(self):
        dice, verdicts = random.Random(1), set()
        for _ in range(20):
            cases = [constant(dice, 3) for _ in range(12)]
            lines = [f"print({text} * 0.5);" for text, _, _ in cases]
            wrong = {i for i, (_, value, exact) in enumerate(cases) if value != exact}
            self.assertEqual(self.refused_lines(lines, "overflows an Int"), wrong)
            verdicts |= {i in wrong for i in range(len(cases))}
        self.assertEqual(verdicts, {False, True})

    def test_no_write_that_is_read_is_refused(self):
        """So the program prints the same without the writes that are."""
        dice, expected = random.Random(2), []
        lines = ["type Pair = { a: Int, b: Int };", "def raise(n: inout Int) n += 1;"]
        for number in range(150):
            body, run = steps(dice, 2)
            lines += [f"def f{number}(e: Pair) (", *body, ");", f"f{number}(Pair(2, 3));"]
            run({"a": 2, "b": 3}, expected)
        written = len(lines)
        while refused := self.refused_lines(lines, "changes only the copy"):
            lines = [line for i, line in enumerate(lines) if i not in refused]
        self.assertLess(len(lines), written - 100)
        printed = self.succeed(self.run_source("\n".join(lines)))
        self.assertEqual(list(map(int, printed.split())), expected)
