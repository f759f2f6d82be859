/* Taps and drags on a MoveInput, told apart from scrolling. */

const DRAG_STARTS_AFTER = 6; // screen pixels
const NEAR_ENOUGH = 14; // board pixels outside a spot, since a backgammon point is narrower than a finger

function listenToPointer(input) {
  const { surface, overlay } = input;
  let press;

  const onBoard = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());

  function spotAt(event) {
    const { x, y } = onBoard(event);
    const gap = ({ box }) => Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, y - box.y - box.height, 0));
    return input.turn.spots.filter((spot) => gap(spot) < NEAR_ENOUGH).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** A finger that goes up or down the page drags only a piece that has somewhere to go that way. */
  function isDrag(event, right, down) {
    if (!input.canPick(press.spot)) return false;
    if (event.pointerType === "mouse" || Math.abs(down) < 2 * Math.abs(right)) return true;
    if (input.isSolved) return false;
    const liesThatWay = (target) => (middleOf(target).y - middleOf(press.spot).y) * down > 0;
    return [...input.routesFrom(press.spot).keys()].some(liesThatWay);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (press?.state === "dragging") input.drop();
    // A second finger is a pinch.
    press = event.isPrimary && !event.button ? { start: event, spot: spotAt(event), state: "still" } : null;
    if (press && event.pointerType === "mouse") surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (press?.state === "still") {
      const right = event.clientX - press.start.clientX, down = event.clientY - press.start.clientY;
      if (Math.hypot(right, down) < DRAG_STARTS_AFTER) return;
      press.state = isDrag(event, right, down) ? "dragging" : "passing";
      // Kept in case this turns out to be a shaky tap on that piece's target.
      press.earlier = input.picked;
      if (press.state === "dragging") input.pick(press.spot);
    }
    if (press?.state === "dragging") input.carry(onBoard(event));
  });
  // This, and not touch-action, since only the direction of a touch tells whether the page should scroll.
  surface.addEventListener("touchmove", (event) => {
    if (press?.state === "dragging" && event.cancelable) event.preventDefault();
  }, { passive: false });
  surface.addEventListener("pointerup", (event) => {
    const ended = press, spot = spotAt(event);
    press = null;
    if (!ended) return;
    if (ended.state === "dragging") input.drop(spot);
    // A finger is seldom quite still. Had the page scrolled, the touch would have been cancelled.
    const isTap = ended.state === "still" || (spot && spot === ended.spot);
    if (!isTap) return;
    if (ended.state === "dragging") input.pick(ended.earlier);
    input.tap(ended.spot);
  });
  surface.addEventListener("pointercancel", () => {
    if (press?.state === "dragging") input.drop();
    press = null;
  });
  // The click that follows a tap would land on the choice of pieces that the tap has just opened.
  surface.addEventListener("touchend", (event) => {
    if (event.cancelable && !input.chooser.hidden) event.preventDefault();
  });
}
