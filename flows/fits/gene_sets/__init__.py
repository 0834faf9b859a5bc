"""Which pathways do the hits of a screen share?"""
