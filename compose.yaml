services:
  hunch:
    build: .
    env_file: .env
    restart: unless-stopped
    volumes:
      - data:/data

volumes:
  data:
