// page_sprites.ssc in PixiJS: a Sprite for each, or with #fastest a ParticleContainer.
import {Container, Particle, ParticleContainer, Sprite, Texture, Ticker, WebGLRenderer} from 'pixi.js';

async function start(isFastest) {
  Ticker.system.autoStart = false; // it would ask for frames of its own
  const renderer = new WebGLRenderer();
  await renderer.init({width: 640, height: 480});
  document.body.append(renderer.canvas);

  const bytes = Uint8ClampedArray.of(255, 0, 0, 255, 255, 255, 0, 255, 0, 255, 255, 255, 255, 0, 255, 255);
  const texture = Texture.from(await createImageBitmap(new ImageData(bytes, 2)));
  const stage = isFastest ? new ParticleContainer() : new Container();
  const bouncers = Array.from({length: 100000}, (_, i) => {
    const options = {texture, x: i % 1009 * 37 % 640, y: i % 997 * 53 % 480};
    const shown = isFastest ? stage.addParticle(new Particle(options)) : stage.addChild(new Sprite(options));
    return {shown, speedX: i % 7 - 3, speedY: i % 5 - 2};
  });

  function frame() {
    for (const b of bouncers) {
      const [x, y] = [b.shown.x += b.speedX, b.shown.y += b.speedY];
      if (x < 0 || x > 640) b.speedX = -b.speedX;
      if (y < 0 || y > 480) b.speedY = -b.speedY;
    }
    renderer.render(stage);
    requestAnimationFrame(frame);
  }
  frame();
}

start(location.hash === '#fastest');
