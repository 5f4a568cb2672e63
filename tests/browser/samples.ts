// Small inputs that several tests use.

import { fixture } from "./app.ts";

/** A `kubernetes_manifest` of a built-in kind, whose manifest ends with `rest`. */
export function builtIn(kind: string, rest: string, name = "test"): string {
  return `resource "kubernetes_manifest" "${name}" {
  manifest = {
    apiVersion = "v1"
    kind       = "${kind}"
    metadata   = { name = "demo", namespace = "default" }
    ${rest}
  }
}
`;
}

export const WIDGET = `resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "example.test/v1"
    kind       = "Widget"
    metadata   = { name = "demo", namespace = "default" }
    spec = {
      size    = var.size
      timeout = "1h"
      tags    = []
    }
  }
}
`;

/** The Widget's CRD. `moreFields` are lines under `spec.properties`. */
export function widgetCrd(moreFields = ""): string {
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.test
spec:
  group: example.test
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: { type: integer }
                timeout: { type: string }
                tags: { type: array, items: { type: string } }
${moreFields}`;
}

/** A plan of the Widget in which `var.size` is `size`. */
export function widgetPlan(size: unknown): string {
  const manifest = {
    apiVersion: "example.test/v1",
    kind: "Widget",
    metadata: { name: "demo", namespace: "default" },
    spec: { size, timeout: "1h", tags: [] },
  };
  const change = { actions: ["create"], before: null, after: { manifest }, after_unknown: {} };
  const provider_name = "registry.terraform.io/hashicorp/kubernetes";
  const resource = { address: "kubernetes_manifest.test", mode: "managed", type: "kubernetes_manifest", name: "test" };
  const resource_changes = [{ ...resource, provider_name, change }];
  const plan = { format_version: "1.2", variables: { size: { value: size } }, planned_values: {}, resource_changes };
  return JSON.stringify(plan, undefined, 2);
}

interface Recording {
  diagnostics: { summary: string; detail: string }[];
}

/** A recorded case: its configuration, its CRD, and its errors as Terraform prints them. */
export function recorded(name: string): { manifest: string; crd: string; error: string } {
  const { diagnostics } = JSON.parse(fixture(`cases/${name}/recorded/3.1.0.json`)) as Recording;
  const where = "  with kubernetes_manifest.test,\n  on main.tf line 1:";
  const error = diagnostics.map(({ summary, detail }) => `Error: ${summary}\n\n${where}\n\n${detail}\n`).join("\n");
  return { manifest: fixture(`cases/${name}/main.tf`), crd: fixture(`cases/${name}/crd.yaml`), error };
}

/** Every order of some items. */
export function orders<T>(items: T[]): T[][] {
  const startingWith = (first: T, index: number): T[][] =>
    orders(items.filter((_, other) => other !== index)).map((rest) => [first, ...rest]);
  return items.length < 2 ? [items] : items.flatMap(startingWith);
}
