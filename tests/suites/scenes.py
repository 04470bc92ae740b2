"""What scenes and rays keep between calls: how much memory, and what survives a fault."""

import harness
from watching import Watched


class Scenes(harness.TestCase):
    @harness.not_on("web windows linux", "it calls the collector itself")
    def test_a_tree_is_freed_with_its_mesh(self) -> None:
        """No ray follows the dropping, so nothing but the collector can have freed the trees."""
        result = self.run_source("""
            import "ray"; import "shapes";
            extern header "gc.h"; extern package "bdw-gc";
            extern def GC_gcollect();
            extern def GC_get_heap_size(): Size;
            extern def GC_get_free_bytes(): Size;
            def megabytes() (
              GC_gcollect();
              (float(GC_get_heap_size()) - float(GC_get_free_bytes())) / 1e6
            );
            var (grid, meshes) = (plane_mesh(2, 2, 150), array{Mesh}());
            var empty = megabytes();
            for (i in 0..40) (push(meshes, grid); meshes[i].positions = slice(grid.positions, 0));
            var bare = megabytes();
            var down = Ray(vec3(0, 1, 0), vec3(0, -1, 0));
            for (shape in meshes) for (i in 0..40) hit_mesh(down, shape);
            var with_trees = megabytes();
            clear(meshes);
            print(with_trees - bare > 15, megabytes() - empty < 8, count(grid.indices))
            """)
        self.assertEqual(self.succeed(result), "true true 135000\n")

    def test_a_busy_scene_makes_no_garbage(self) -> None:
        source = self.write("main.ssc", """
            import "scene";
            var (world, shapes) = (Scene(), array(cube_mesh(), sphere_mesh(0.5, 8, 4)));
            for (i in 0..300) add(world, Node(shapes[i % 2], position: vec3(i % 17, 0, -i)));
            render <
              for (i in 0..30) world.nodes[i].position.y = sin(time());
              world.nodes[40].material.emissive = vec3(random());
              world.nodes[41].visible = frame_count() % 2 == 0;
              remove(world, add(world, Node(shapes[0], Material(vec4(0.5)))));
              pick(world, Ray(vec3(1, 0, 5), vec3(0, 0, -1)));
              draw(world);
            >""")
        early, late = (self.stats(harness.ssc("run", source, "--headless", "--size", "16x16",
                                              "--frames", frames, "--stats", env=harness.NO_PIXELS))
                       for frames in ("10", "5000"))
        for figure in ("collections", "heap_bytes"):
            self.assertEqual(late[figure], early[figure], figure)

    def test_changes_from_before_a_fault_still_show(self) -> None:
        source = self.write("main.ssc", """
            import "scene";
            var world = Scene();
            for (x in 0..3) add(world, Node(sphere_mesh(0.4), position: vec3(x, 0, 0)));
            def at(x: Float) match (pick(world, Ray(vec3(x, 5, 0), vec3(0, -1, 0)))) {
              Some((number, _)) -> number, None -> -1,
            };
            def parent() -1;
            var shown = "";
            render <
              if (world.nodes[1].parent != parent()) world.nodes[1].parent = parent();
              if (parent() == 9 && world.nodes[2].position.x == 2) world.nodes[2].position.x = 7;
              var now = str("found ", at(1), " ", at(2), " ", at(7));
              if (now != shown) print(now);
              shown = now;
            >""")
        game = self.enterContext(Watched(source, "--headless", "--size", "16x16"))
        game.expect("found 1 2 -1")
        game.edit("parent() -1", "parent() 9")
        game.expect("this scene has no node 9")
        game.edit("parent() 9", "parent() 0")
        game.expect("found 1 -1 2")
