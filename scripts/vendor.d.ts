// The globals that static/vendor defines, as far as static/js uses them.

interface MorphOptions {
  morphStyle?: "innerHTML" | "outerHTML";
  ignoreActive?: boolean;
  ignoreActiveValue?: boolean;
  restoreFocus?: boolean;
  callbacks?: {
    beforeNodeAdded?(node: Node): unknown;
    afterNodeAdded?(node: Node): unknown;
    beforeNodeMorphed?(oldNode: Node, newNode: Node): unknown;
    afterNodeMorphed?(oldNode: Node, newNode: Node): unknown;
    beforeNodeRemoved?(node: Node): unknown;
    afterNodeRemoved?(node: Node): unknown;
    beforeAttributeUpdated?(name: string, element: Element, change: "update" | "remove"): unknown;
  };
}

declare const Idiomorph: {
  morph(target: Element, content: string | Node | Iterable<Node>, options?: MorphOptions): Node[];
};

declare const htmx: {
  ajax(method: string, path: string, context?: Element | string | object): Promise<void>;
  process(element: Element): void;
  trigger(target: Element | string, event: string, detail?: object): boolean;
};
