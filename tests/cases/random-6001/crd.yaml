{
  "apiVersion": "apiextensions.k8s.io/v1",
  "kind": "CustomResourceDefinition",
  "metadata": {
    "name": "widgets.r6001.example.test"
  },
  "spec": {
    "group": "r6001.example.test",
    "names": {
      "kind": "Widget",
      "plural": "widgets"
    },
    "scope": "Namespaced",
    "versions": [
      {
        "name": "v1",
        "schema": {
          "openAPIV3Schema": {
            "properties": {
              "apiVersion": {
                "type": "string"
              },
              "kind": {
                "type": "string"
              },
              "metadata": {
                "type": "object"
              },
              "spec": {
                "properties": {
                  "beta": {
                    "additionalProperties": {
                      "additionalProperties": {
                        "type": "object",
                        "x-kubernetes-preserve-unknown-fields": true
                      },
                      "type": "object"
                    },
                    "default": {
                      "a": {
                        "b": {
                          "a": 42,
                          "b": {},
                          "c": {
                            "c": "y"
                          }
                        }
                      },
                      "b": {
                        "example.test/d": {
                          "a": [],
                          "b": ""
                        }
                      },
                      "c": {
                        "b": {
                          "c": [
                            0.1,
                            ""
                          ]
                        },
                        "c": {}
                      }
                    },
                    "type": "object"
                  }
                },
                "type": "object"
              }
            },
            "type": "object"
          }
        },
        "served": true,
        "storage": true
      }
    ]
  }
}
