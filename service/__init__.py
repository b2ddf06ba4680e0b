"""The effects. docs/architecture.md maps these folders; each imports only from those below it."""
