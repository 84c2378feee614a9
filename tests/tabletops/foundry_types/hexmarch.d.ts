// What the module adds to Foundry, told to the community's types.

import type { Pin } from "./vtt/tabletop";

interface Entry {
  hexmarch: { entry: { game: string; version: number } };
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "hexmarch.address": string;
    "hexmarch.link": string;
    "hexmarch.openUpTo": string;
    "hexmarch.secretUpTo": string;
    "hexmarch.applyEffects": boolean;
    "hexmarch.advanceTime": boolean;
  }

  interface FlagConfig {
    Actor: Entry;
    ChatMessage: Entry;
    Scene: { hexmarch: { pin: Pin & { tokenId: string; onPicture: { x: number; y: number } } } };
  }

  namespace Hooks {
    interface HookConfig {
      // Version 13 has these two hooks. The types have their arguments, and do not list them.
      getSceneControlButtons: (
        controls: Record<string, foundry.applications.ui.SceneControls.Control>,
      ) => void;
      preMoveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.PreMovementOptions,
      ) => boolean;
    }
  }
}
