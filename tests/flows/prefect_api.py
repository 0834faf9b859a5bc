"""Asks the Prefect server of a test what it has been told."""

import httpx


def ask(environment, route, **body):
    password = tuple(environment["PREFECT_API_AUTH_STRING"].split(":"))
    answer = httpx.post(f"{environment['PREFECT_API_URL']}/{route}", json=body, auth=password)
    return answer.raise_for_status().json()
