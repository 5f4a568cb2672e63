resource "kubernetes_service_v1" "test" {
  metadata {
    name = "demo"
  }
  spec {
    port {
      name = "a"
      port = 80
    }
  }
}
