// page_cubes.ssc in three.js: a Mesh for each cube, or with #fastest one InstancedMesh.
import {
  BoxGeometry, DynamicDrawUsage, InstancedMesh, Matrix4, Mesh, MeshNormalMaterial, PerspectiveCamera,
  Scene, Vector3, WebGLRenderer,
} from 'three';

const COUNT = 27000;
const renderer = new WebGLRenderer();
renderer.setSize(640, 480);
document.body.append(renderer.domElement);

const [scene, camera] = [new Scene(), new PerspectiveCamera(60, 4 / 3, 1, 100)];
const [box, material] = [new BoxGeometry(0.8, 0.8, 0.8), new MeshNormalMaterial()];
const places = Array.from({length: COUNT}, (_, i) =>
  new Vector3(i % 30 - 14.5, Math.floor(i / 30) % 30 - 14.5, -30 - Math.floor(i / 900)));

function meshes() {
  const cubes = places.map(place => new Mesh(box, material).translateOnAxis(place, 1));
  cubes.forEach(cube => scene.add(cube));
  return (i, angle) => cubes[i].rotation.y = angle;
}

function instances() {
  const [cubes, matrix] = [new InstancedMesh(box, material, COUNT), new Matrix4()];
  cubes.instanceMatrix.setUsage(DynamicDrawUsage);
  cubes.frustumCulled = false;
  scene.add(cubes);
  scene.onBeforeRender = () => cubes.instanceMatrix.needsUpdate = true;
  return (i, angle) => cubes.setMatrixAt(i, matrix.makeRotationY(angle).setPosition(places[i]));
}

const turn = location.hash === '#fastest' ? instances() : meshes();

function frame(number) {
  for (let i = 0; i < COUNT; i++) turn(i, number / 60 + i);
  renderer.render(scene, camera);
  requestAnimationFrame(() => frame(number + 1));
}

frame(0);
