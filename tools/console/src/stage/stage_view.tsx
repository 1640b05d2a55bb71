import { useLayoutEffect, useRef } from "preact/hooks";

import { Stage } from "./stage";

/** Hands its stage to `onStage`, which must not change. */
export function StageView(props: {
  label: string;
  pans: boolean;
  onStage: (stage: Stage) => void;
}) {
  const { label, pans, onStage } = props;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const stage = new Stage(host.current, pans);
    onStage(stage);
    return () => stage.destroy();
  }, [pans, onStage]);
  return <div ref={host} class="stage" tabIndex={0} role="application" aria-label={label} />;
}
