- id: azurerm-key-vault-item-absent
  resources: [azurerm_key_vault_secret, azurerm_key_vault_key]
  error: 'inconsistent result after apply: .*was present, but now absent'
  owner: provider
  what: the provider cannot find the Key Vault in Azure's list of vaults, so it takes the new secret or key for deleted
  why: The list can be out of date. From 3.106.0, the provider asks two Azure APIs for it.
  workaround: Wait until Azure lists the vault. Then import the secret or key and run apply again.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/15281
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'

- id: azurerm-identity-added-principal-null
  resources: [azurerm_role_assignment, azurerm_key_vault_access_policy]
  error: 'The argument "(?:principal_id|object_id)" is required, but no definition was found|"(?:principal_id|object_id)": required field is not set'
  report: 'identity(?:\[0\]|\.0)\.principal_id'
  owner: provider
  what: the provider plans `principal_id` as null, not as unknown, when you add an `identity` block to an existing resource
  workaround: Add the `identity` block and apply. Add the role assignment or access policy in a second apply.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/4532
  example: 'Missing required argument: The argument "principal_id" is required, but no definition was found.'

- id: azurerm-resource-group-absent
  resources: [azurerm_resource_group]
  error: 'inconsistent result after apply: .*was present, but now absent|Status=404 Code="ResourceGroupNotFound"'
  fixed: "3.102.0"
  owner: provider
  what: Azure answers 404 for the new resource group for a short time, and the provider does not wait
  why: Azure Resource Manager copies its data between regions with a delay. A read can reach a region that does not have the group yet.
  workaround: Import the resource group. Then run apply again.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/18268
  example: 'Provider produced inconsistent result after apply: Root object was present, but now absent'

- id: azurerm-diagnostic-setting-absent
  resources: [azurerm_monitor_diagnostic_setting]
  error: 'inconsistent result after apply: .*was present, but now absent'
  fixed: "4.0.0"
  owner: provider
  what: Azure answers 404 for the new diagnostic setting for a short time, and the provider takes it for deleted
  workaround: Import the diagnostic setting. Then run apply again.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/27087
  example: 'Provider produced inconsistent result after apply: Root object was present, but now absent'

- id: azurerm-key-vault-id-not-found
  resources: [azurerm_key_vault_*]
  error: 'Unable to determine the Resource ID for the Key Vault at URL'
  fixed: "3.106.0"
  owner: provider
  what: the provider looks for the Key Vault in a list from Azure, and that list is out of date
  workaround: Check that the vault exists in the provider's subscription. Then wait and try again.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/25548
  example: 'Unable to determine the Resource ID for the Key Vault at URL "https://shop.vault.azure.net/"'

- id: azurerm-redis-firewall-rule-absent
  resources: [azurerm_redis_firewall_rule]
  error: 'inconsistent result after apply: .*was present, but now absent'
  owner: provider
  what: Azure does not return some of the new firewall rules when many are created at once, and the provider takes them for deleted
  workaround: Run apply again until all the rules exist.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/14775
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'

- id: azurerm-public-certificate-absent
  resources: [azurerm_app_service_public_certificate]
  error: 'inconsistent result after apply: .*was present, but now absent'
  fixed: "3.66.0"
  owner: provider
  what: Azure does not show the new certificate at once, and the provider takes it for deleted
  why: Release 3.32.0 added a wait after creation. Release 3.66.0 also waits during the read.
  workaround: Import the certificate. Then run apply again.
  link: https://github.com/hashicorp/terraform-provider-azurerm/issues/22587
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'
