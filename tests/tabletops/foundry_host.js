// A stand-in for one user's Foundry 13, written from the community's types. Tabs share a world through local storage.

const read = () => JSON.parse(localStorage.getItem("world"));
const me = new URLSearchParams(location.search).get("user");
const [hooks, registered] = [{}, {}];
const seen = (window.seen = { told: [], warnings: [], asked: [] });
const call = (name, ...values) => (hooks[name] ?? []).every((hook) => hook(...values) !== false);

function hear({ hook, setting }) {
  if (setting) registered[setting]?.onChange?.();
  else call(hook);
}
// News goes through the storage too, so that it cannot reach another tab before the change that it tells of.
addEventListener("storage", ({ key, newValue }) => key === "news" && hear(JSON.parse(newValue)));

/** Each key is stored by itself, so that two tabs never undo each other's changes. */
const get = (window.get = (key) => JSON.parse(localStorage.getItem(key)) ?? read()[key]);
const put = (window.put = async (key, value, data) => {
  localStorage.setItem(key, JSON.stringify(value));
  localStorage.setItem("news", JSON.stringify({ ...data, unique: Math.random() }));
  hear(data);
});
const isGM = me === "gm";
const asGm = (change) => (isGM ? change() : Promise.reject(new Error("Only a GM may do that")));
const collection = (items) =>
  Object.assign(items, {
    get: (id) => items.find((item) => item.id === id),
    has: (id) => items.some((item) => item.id === id),
  });
const getProperty = (object, path) => path.split(".").reduce((at, key) => at?.[key], object);
const withFlags = (data) => ({ ...data, getFlag: (scope, key) => data.flags?.[scope]?.[key] });

const SIZE = 100;
function hexGrid(type) {
  const [columns, shifted] = [type >= 4, type % 2 ? 0 : 1];
  const getCenterPoint = (at) => {
    const { i, j } = "i" in at ? at : getOffset(at);
    const [line, along] = columns ? [j, i] : [i, j];
    const across = ((line * 0.75 + 0.5) * SIZE * 2) / Math.sqrt(3);
    const down = (along + (Math.abs(line % 2) === shifted ? 0.5 : 0)) * SIZE;
    return columns ? { x: across, y: down } : { x: down, y: across };
  };
  const all = Array.from({ length: 400 }, (_, index) => ({ i: Math.floor(index / 20), j: index % 20 }));
  const getOffset = ({ x, y }) => {
    const distance = (offset) => Math.hypot(getCenterPoint(offset).x - x, getCenterPoint(offset).y - y);
    return all.reduce((best, next) => (distance(next) < distance(best) ? next : best));
  };
  return {
    type,
    size: SIZE,
    getCenterPoint,
    getOffset,
    getOffsetRange: () => [0, 0, 20, 20],
    getVertices: (at) => at,
  };
}

const cornerOf = ({ x, y }) => ({ x: x - SIZE / 2, y: y - SIZE / 2 });
const token = {
  id: "party",
  isOwner: true,
  get parent() {
    return scene;
  },
  get x() {
    return get("token").x;
  },
  get y() {
    return get("token").y;
  },
  getCenterPoint: ({ x, y } = token) => ({ x: x + SIZE / 2, y: y + SIZE / 2 }),
  /** There is a wall around every hex. */
  async move(destination, { method = "api", constrainOptions } = {}) {
    if (!call("preMoveToken", token, { method, destination, pending: { waypoints: [] } })) return false;
    if (!constrainOptions?.ignoreWalls) return false;
    await put("token", destination, { hook: "updateToken" });
    return true;
  },
};
const scene = {
  get grid() {
    return hexGrid(get("gridType"));
  },
  get dimensions() {
    return { sceneX: get("padding").x, sceneY: get("padding").y };
  },
  tokens: collection([token]),
  getFlag: (_, key) => get(key),
  setFlag: (_, key, value) => asGm(() => put(key, value, { hook: "updateScene" })),
  unsetFlag: (_, key) => asGm(() => put(key, null, { hook: "updateScene" })),
};
window.tokenAt = () => Object.values(scene.grid.getOffset(token.getCenterPoint())).join();
window.tokenHexCentre = () => Object.values(scene.grid.getCenterPoint(token.getCenterPoint()));
window.drag = (offset) => token.move(cornerOf(scene.grid.getCenterPoint(offset)), { method: "dragging" });

function actorOf(id) {
  const data = get(id);
  const save = (hook) => put(id, data, { hook });
  const write = (path, value) => {
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((at, key) => at[key], data)[last] = value;
  };
  return {
    ...withFlags(data),
    id,
    hasPlayerOwner: true,
    isOwner: isGM || data.owner === me,
    testUserPermission: (user) => user.id === data.owner,
    /** The world's `keptInEffect` is a path that changes only after the update has resolved. */
    update(changes) {
      for (const [path, value] of Object.entries(changes)) {
        if (path !== get("keptInEffect")) write(path, value);
        else setTimeout(() => (write(path, value), save("updateActiveEffect")), 300);
      }
      return save("updateActor");
    },
    toggleStatusEffect: (status, { active }) => put(`${id}.${status}`, active, { hook: "updateActor" }),
  };
}

class Graphics {
  polygons = [];
  corners = [];
  beginFill = () => this;
  endFill = () => this;
  lineStyle = () => this;
  drawPolygon = (polygon) => this.polygons.push(polygon);
  moveTo = (...corner) => this.corners.push(corner);
  lineTo = this.moveTo;
  destroy = () => delete drawings[this.name];
}
const drawings = (window.drawings = {});

class ApplicationV2 {
  rendered = false;
  async render() {
    const content = Object.assign(document.createElement("section"), { id: "panel" });
    const { width, height } = this.constructor.DEFAULT_OPTIONS.position;
    content.style.cssText = `display: flex; flex-direction: column; width: ${width}px; height: ${height}px`;
    this._replaceHTML(await this._renderHTML(), content);
    document.body.append(content);
    this.rendered = true;
  }
}

const on = (name, hook) => (hooks[name] ??= []).push(hook);
const manifest = await (await fetch("module/module.json")).json();
Object.assign(window, {
  Hooks: { on, once: on },
  CONST: { GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 } },
  PIXI: { Graphics },
  ui: { notifications: { info: (text) => seen.told.push(text), warn: (text) => seen.warnings.push(text) } },
  foundry: {
    utils: {
      getProperty,
      escapeHTML: (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
    },
    applications: {
      api: { ApplicationV2, DialogV2: { confirm: async ({ content }) => seen.asked.push(content) } },
    },
  },
  canvas: {
    scene,
    tokens: { controlled: [{ id: token.id, document: token }] },
    interface: {
      getChildByName: (name) => drawings[name],
      addChild: (child) => (drawings[child.name] = child),
    },
  },
  ChatMessage: {
    getSpeaker: () => ({}),
    create: ({ _id, ...message }) => put("messages", [...get("messages"), { id: _id, ...message }], {}),
  },
  Roll: class {
    dice = [{ results: [{ result: 17 }] }];
    evaluate = async () => this;
    toMessage = async () => {};
  },
  game: {
    user: { id: me, isGM },
    system: { id: get("system") },
    modules: new Map([[manifest.id, manifest]]),
    scenes: { active: scene },
    time: { advance: (seconds) => asGm(() => put("time", get("time") + seconds, {})) },
    get users() {
      const users = ["gm", "kim"].map((id) => ({ id, isGM: id === "gm", active: get(`${id}.online`) }));
      return Object.assign(users, { activeGM: users[0].active ? users[0] : null });
    },
    get actors() {
      return collection(get("actors").map(actorOf));
    },
    get messages() {
      return collection(get("messages").map(withFlags));
    },
    settings: {
      register: (_, key, setting) => (registered[key] = setting),
      get: (_, key) => get(key) ?? registered[key].default,
      set: (_, key, value) => asGm(() => put(key, value, { setting: key })),
    },
  },
});

window.pressSceneControl = () => {
  const tools = {};
  call("getSceneControlButtons", { tokens: { tools } });
  return tools.hexmarch.onChange();
};

await put(`${me}.online`, true, { hook: "userConnected" });
for (const script of manifest.esmodules) await import(`./module/${script}`);
for (const hook of ["init", "canvasReady", "ready"]) call(hook);
window.isReady = true;
