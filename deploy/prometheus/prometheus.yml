global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Compose's DNS gives a service's name the address of each replica.
scrape_configs:
  - job_name: fracas
    authorization:
      credentials_file: /run/secrets/fracas-key
    dns_sd_configs:
      - { names: [match], type: A, port: 8080 }
      - { names: [ai], type: A, port: 8081 }
      - { names: [trainer], type: A, port: 8082 }
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
