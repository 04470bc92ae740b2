"""Lit draws merge, and only a change to the lights parts them."""

import harness

PROGRAM = """
import "lighting";
var box = cube_mesh();
lights = generate(200, fun (i) -> point_light(vec3(i % 20 - 10, i // 20 - 5, 2), range: 3));
render < for (i in 0..200) (
  CHANGE;
  draw(box, Material(), translation(i % 20 - 10, i // 20 - 5, 0));
) >
"""


class Lights(harness.TestCase):
    def gl_draws(self, change: str) -> float:
        result = self.run_source(PROGRAM.replace("CHANGE", change), "--headless", "--frames", "3",
                                 "--size", "32x32", "--stats")
        return self.stats(result)["gl_draws"]

    def test_lights_that_move_between_frames(self) -> None:
        self.assertEqual(self.gl_draws("if (i == 0) for (l in lights) l.position.z += 1"), 1)

    def test_a_light_that_moves_between_draws(self) -> None:
        self.assertEqual(self.gl_draws("if (i == 100) lights[7].position.z += 1"), 2)
