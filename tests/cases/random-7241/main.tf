resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "r7241.example.test/v1"
    kind = "Widget"
    metadata = {
      name = "demo"
      namespace = "default"
    }
    spec = {
      sigma = {
        beta = {
          kappa = {
            b = []
          }
        }
        lambda = [{
          theta = {
            theta = 2
          }
        }, {}]
      }
    }
  }
}
