"""How the store fails, for those who do not know that it is Redis. Their text can quote what was sent."""

import redis

StoreError = redis.RedisError
StoreRefusal = redis.ResponseError
"""It answered, and said no: it is full, say."""
