"""Which drivers go together, and which go with survival?"""
