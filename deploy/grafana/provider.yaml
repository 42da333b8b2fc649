apiVersion: 1
providers:
  - name: Fracas
    type: file
    options:
      path: /etc/fracas
