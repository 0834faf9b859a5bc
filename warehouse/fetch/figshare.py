"""Finds a dataset's files in a figshare article."""

from functools import partial
from itertools import count

from pydantic import BaseModel, TypeAdapter, ValidationError

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.fetch.client import (
    Client,
    PassingFaultError,
    check_answer,
    refuse_web_page,
)
from oncomart.warehouse.fetch.sources import Dataset, Download

PAGE_SIZE = 100
# DepMap's largest article has under a hundred files.
MAX_FILES = 10_000


class _Listed(BaseModel):
    id: int
    name: str
    size: int
    download_url: str
    computed_md5: str | None = None
    supplied_md5: str | None = None


def find_files(client: Client, api: str, dataset: Dataset) -> dict[str, Download]:
    """Each needed file's address, size and checksum."""
    # An article can hold a name twice; the later upload is the correction.
    listed = {file.name: file for file in sorted(_list(client, api, dataset), key=lambda f: f.id)}
    if absent := [name for name in dataset.files if name not in listed]:
        raise OncomartError(
            f"{dataset.title}: figshare's article {dataset.article} has no {', '.join(absent)}. "
            "Download the files in a browser and run `oncomart init`"
        )
    try:
        return {
            name: Download(
                url=listed[name].download_url,
                size=listed[name].size,
                md5=listed[name].computed_md5 or listed[name].supplied_md5 or None,
            )
            for name in dataset.files
        }
    except ValidationError as error:
        raise OncomartError(
            f"{dataset.title}: figshare lists an unusable {error.errors()[0]['loc'][0]}"
        ) from error


def _list(client: Client, api: str, dataset: Dataset) -> list[_Listed]:
    url = f"{api.rstrip('/')}/articles/{dataset.article}/files"
    files: dict[int, _Listed] = {}
    # A short page is not the end, since the server may cap the page size below ours.
    for page in count(1):
        found = client.retry(dataset.title, partial(_read_page, client, url, page))
        if all(file.id in files for file in found):
            break
        files.update({file.id: file for file in found})
        if len(files) > MAX_FILES:
            raise OncomartError(f"{url} lists over {MAX_FILES:,} files, which no release has")
    return list(files.values())


def _read_page(client: Client, url: str, page: int) -> list[_Listed]:
    response = client.http.get(url, params={"page": page, "page_size": PAGE_SIZE})
    check_answer(url, response)
    refuse_web_page(url, response.content)
    try:
        return TypeAdapter(list[_Listed]).validate_json(response.content)
    except ValidationError as error:
        raise PassingFaultError("the answer is not a list of files") from error
