# kubectl apply -k deploy, once the namespace has the Secrets that docs/deploying.md lists.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# kubernetes/upstreams.conf names it too.
namespace: fracas

resources:
  - kubernetes/match.yaml
  - kubernetes/ai.yaml
  - kubernetes/trainer.yaml
  - kubernetes/nats.yaml
  - kubernetes/nginx.yaml

patches:
  - path: kubernetes/every-service.yaml
    target: { kind: Deployment, labelSelector: part=service }

# Where you pushed the images.
images:
  - { name: fracas-match, newName: registry.example/fracas-match, newTag: "1" }
  - { name: fracas-ai, newName: registry.example/fracas-ai, newTag: "1" }
  - { name: fracas-trainer, newName: registry.example/fracas-trainer, newTag: "1" }

configMapGenerator:
  - name: settings
    literals:
      - FRACAS_MATCH_URL=/services/match
      - FRACAS_AI_URL=/services/ai
      - FRACAS_TRAINER_URL=/services/trainer
      - FRACAS_BRAINS_URL=http://ai:8081
      # The pods' network. Only nginx brings requests from outside, and it replaces the header.
      - FRACAS_PROXIES=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16
      # It would otherwise count the node's cores.
      - FRACAS_WORKERS=2
  - name: nginx
    files:
      - nginx/nginx.conf
      - listen.conf=nginx/listen-tls.conf
      - kubernetes/upstreams.conf
