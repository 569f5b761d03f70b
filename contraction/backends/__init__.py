"""What runs a plan or a schedule. None of these decides an order."""
