# What the expressions of table.txt can refer to. Every local is unknown while planning.

terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}

resource "terraform_data" "later" {
  input = {
    s    = "text"
    n    = 2
    b    = true
    list = tolist(["a", "b"])
    set  = toset(["a", "b"])
    map  = tomap({ a = "1" })
    obj  = { a = "x", b = 1 }
    tup  = ["x", 1]
    objs = tolist([{ name = "x" }])
  }
}

locals {
  s    = terraform_data.later.output.s
  n    = terraform_data.later.output.n
  b    = terraform_data.later.output.b
  list = terraform_data.later.output.list
  set  = terraform_data.later.output.set
  map  = terraform_data.later.output.map
  obj  = terraform_data.later.output.obj
  tup  = terraform_data.later.output.tup
  objs = terraform_data.later.output.objs
  any  = jsondecode(terraform_data.later.output.s)
}

variable "rules" {
  type = list(object({
    host = string
    port = optional(number, 80)
    tls  = optional(object({ on = optional(bool, true), name = optional(string) }), {})
    more = optional(any)
  }))
  default = [{ host = "a" }, { host = 1, port = "443", tls = { name = "x" } }, { host = "c", port = null, extra = 1 }]
}

variable "mixed" {
  type    = map(any)
  default = { a = 1, b = "two", c = true }
}

variable "by_name" {
  type    = map(object({ tags = optional(set(string), ["b", "a"]), note = optional(string) }))
  default = { x = {}, y = { tags = [] }, z = null }
}

variable "unset" {
  type    = object({ a = optional(string, "a") })
  default = null
}

variable "secret" {
  default   = { user = "u" }
  sensitive = true
}
