visitor: {health: 10}
sentry: {health: 10, graph: sentry}
