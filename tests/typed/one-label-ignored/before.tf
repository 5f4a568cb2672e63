resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { team = "red" }
  }
  data = { a = "1" }
}
