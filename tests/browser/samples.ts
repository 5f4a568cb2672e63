// Small inputs that several tests use.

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
