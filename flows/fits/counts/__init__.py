"""Which genes do a lab's own lines need?"""
