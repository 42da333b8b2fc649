# every-service.yaml adds the probes, the settings and the security context.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: match
  labels: { part: service }
spec:
  replicas: 2
  selector:
    matchLabels: { app: match }
  template:
    metadata:
      labels: { app: match, part: service }
    spec:
      # Longer than --drain-seconds, for an upgrade that changes the rules.
      terminationGracePeriodSeconds: 630
      containers:
        - name: service
          image: fracas-match
          ports: [{ name: http, containerPort: 8080 }]
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { cpu: "4", memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: match
spec:
  selector: { app: match }
  ports: [{ name: http, port: 8080 }]
---
# Gives nginx each pod's address. See upstreams.conf.
apiVersion: v1
kind: Service
metadata:
  name: match-pods
spec:
  clusterIP: None
  selector: { app: match }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: match
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: match }
