"""The pure core: rules, events, the chain. No Flask, Redis, clock or I/O."""
