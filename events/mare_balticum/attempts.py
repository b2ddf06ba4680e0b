"""What a move that was never made could give away."""

# Even the part of a tax that comes from the open hold tells what the warehouse was to add.
SECRET_PARTS = {"place_token": ("value",), "pay_tax": ("hold", "warehouse")}
