"""The operator's settings, from the environment or a `.env` file in the working directory."""

from typing import Literal

from pydantic import SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.game.refusal import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = "sqlite:///var/blackjack.db"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    discord_api_url: str = ""
    discord_gateway_url: str = ""

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        causes = (f"{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise Refusal(f"A setting is wrong. {'; '.join(causes)}") from None
