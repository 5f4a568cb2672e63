resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "batch/v1beta1"
    kind       = "CronJob"
    metadata   = { name = "demo", namespace = "default" }
    spec       = { schedule = "* * * * *", jobTemplate = { spec = { template = { spec = { restartPolicy = "Never", containers = [{ name = "a", image = "a", args = [] }] } } } } }
  }
}
