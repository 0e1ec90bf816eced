// The canvas: its size, and when it gets a frame. `canvas`, `animation` and `wasm_exports` are from miniquad's gl.js.
"use strict";

const hexariumScreen = (() => {
  let started = false;
  let fittedScale;
  let alarm;

  const wake = () => started && importObject.env.sapp_schedule_update();

  // The canvas fills what an on-screen keyboard leaves, with a pixel for each pixel of the screen.
  function fit() {
    fittedScale = devicePixelRatio;
    canvas.style.height = `${visualViewport.height * visualViewport.scale}px`;
    canvas.style.top = `${visualViewport.scale === 1 ? visualViewport.offsetTop : 0}px`;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      if (started) wasm_exports.resize(width, height);
    }
    wake();
  }

  // Moving to another screen can change the scale alone, and browsers have no sure event for that.
  const followScale = () => fittedScale === devicePixelRatio || fit();

  // A program that has panicked, or lost its graphics, can draw no more.
  const drawFrame = animation;
  animation = () => {
    try {
      if (started && !hasStopped) drawFrame();
    } catch (error) {
      stopWith(`Hexarium has stopped (${error.message}). Reload the page to go on.`);
      throw error;
    }
  };

  canvas.addEventListener("webglcontextlost", () =>
    stopWith("The browser has taken the graphics away from Hexarium (its WebGL context was lost). Reload the page to go on."),
  );

  function register_plugin({ env }) {
    env.setup_canvas_size = fit;
    // miniquad's own would also listen for input, which input.js does.
    env.run_animation_loop = () => {
      started = blocking_event_loop = true;
      addEventListener("resize", fit);
      visualViewport.addEventListener("resize", fit);
      visualViewport.addEventListener("scroll", fit);
      setInterval(followScale, 500);
      fit();
    };
    env.hexarium_display_scale = () => fittedScale;
    env.hexarium_wake_in = (milliseconds) => {
      clearTimeout(alarm);
      alarm = setTimeout(wake, milliseconds);
    };
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_screen", version: 1 });
  return { wake };
})();
