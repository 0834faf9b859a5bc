"""Is this a cancer gene?"""
