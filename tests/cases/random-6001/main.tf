resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "r6001.example.test/v1"
    kind = "Widget"
    metadata = {
      name = "demo"
      namespace = "default"
    }
    spec = {
      beta = {
        b = {}
        c = {
          a = {
            "example.test/d" = {
              a = false
              b = "x"
            }
          }
        }
      }
    }
  }
}
