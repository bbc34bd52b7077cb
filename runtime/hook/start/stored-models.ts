// A call needs a few of the program models, and a snapshot that held them all would be slower to start.
import { closeSync, openSync } from "node:fs";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import { readRange } from "../../log/append.js";
import { modelsFile } from "../policy-cache.js";

/** A model's names, and the bytes of its JSON in the models' file. */
type Place = [names: string[], start: number, end: number];

/** Stands for a model, which is read when more than its names is asked for. A failure throws, and so blocks. */
class Loader implements ProxyHandler<ProgramModel> {
  private isLoaded = false;

  constructor(
    private readonly start: number,
    private readonly end: number,
  ) {}

  get(model: ProgramModel, key: string | symbol): unknown {
    return key === "names" ? model.names : Reflect.get(this.whole(model), key);
  }

  has(model: ProgramModel, key: string | symbol): boolean {
    return key in this.whole(model);
  }

  ownKeys(model: ProgramModel): (string | symbol)[] {
    return Reflect.ownKeys(this.whole(model));
  }

  getOwnPropertyDescriptor(model: ProgramModel, key: string | symbol): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(this.whole(model), key);
  }

  private whole(model: ProgramModel): ProgramModel {
    if (this.isLoaded) return model;
    const file = openSync(modelsFile(), "r");
    try {
      Object.assign(model, JSON.parse(readRange(file, this.start, this.end).toString()));
    } finally {
      closeSync(file);
    }
    this.isLoaded = true;
    return model;
  }
}

/** The hook's bundle has a call of this in place of each list of models: see scripts/stored-models.mjs. */
export const storedModels = (places: Place[]): ProgramModel[] =>
  places.map(([names, start, end]) => new Proxy({ names }, new Loader(start, end)));
