import type { Layer } from "konva/lib/Layer";
import { Label, Tag } from "konva/lib/shapes/Label";
import { Text } from "konva/lib/shapes/Text";

import { palette } from "../ui/palette";
import type { Camera } from "./camera";
import { moved } from "./geometry";
import { radiusAt } from "./painters/figures";
import type { Caption, Sheet } from "./sheet";

const widestBubblePx = 230;

function labelOf({ text, colour }: Caption): Label {
  const words = new Text({
    text,
    fontFamily: "Inter, sans-serif",
    fontSize: colour ? 15 : 12,
    fontStyle: colour ? "700" : "500",
    fill: colour ?? palette.background,
    lineHeight: 1.25,
    padding: 7,
  });
  if (words.width() > widestBubblePx) words.width(widestBubblePx);
  const tag = new Tag({
    fill: colour ? undefined : palette.text,
    cornerRadius: 7,
    pointerDirection: "down",
    pointerWidth: 10,
    pointerHeight: 7,
  });
  return new Label().add(tag, words);
}

/** Keeps a node in the layer for each speech bubble and floating number. */
export class Captions {
  private readonly labels = new Map<Caption, Label>();

  constructor(private readonly layer: Layer) {}

  update(sheets: Sheet[], camera: Camera, now: number): void {
    const gone = new Map(this.labels);
    for (const sheet of sheets) {
      for (const caption of sheet.captions) {
        gone.delete(caption);
        const age = Math.max(0, now - caption.began);
        const { x, z } = moved({ x: caption.figure.x, z: caption.figure.z }, sheet.offset);
        const risePx = radiusAt(camera.scale, sheet) + (caption.colour ? age / 35 - 4 : 9);
        this.labelFor(caption)
          .position({ x: camera.transform.applyX(x), y: camera.transform.applyY(z) - risePx })
          .opacity(Math.min(1, (caption.lasts - age) / 350));
      }
    }
    for (const [caption, label] of gone) {
      label.destroy();
      this.labels.delete(caption);
    }
  }

  private labelFor(caption: Caption): Label {
    let label = this.labels.get(caption);
    if (!label) {
      label = labelOf(caption);
      this.labels.set(caption, label);
      this.layer.add(label);
      // Numbers pass behind bubbles, and in front of the sheet, which is the layer's first node.
      if (caption.colour) label.zIndex(1);
    }
    return label;
  }
}
