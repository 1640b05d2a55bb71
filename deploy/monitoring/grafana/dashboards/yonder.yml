apiVersion: 1
providers:
  - name: yonder
    type: file
    options: {path: /etc/grafana/dashboards}
