import type { Package } from '../package';

/** Servers and bridges well enough known to be worth imitating. Being listed says nothing about being safe. */
export const KNOWN_PACKAGES: Readonly<Record<Package['ecosystem'], string>> = {
  npm: `@modelcontextprotocol/server-filesystem @modelcontextprotocol/server-memory @modelcontextprotocol/server-everything
    @modelcontextprotocol/server-sequential-thinking @modelcontextprotocol/server-github @modelcontextprotocol/server-gitlab
    @modelcontextprotocol/server-postgres @modelcontextprotocol/server-puppeteer @modelcontextprotocol/server-slack
    @modelcontextprotocol/server-brave-search @modelcontextprotocol/server-google-maps @modelcontextprotocol/server-gdrive
    @modelcontextprotocol/server-redis @modelcontextprotocol/inspector @playwright/mcp @upstash/context7-mcp
    @supabase/mcp-server-supabase @notionhq/notion-mcp-server @sentry/mcp-server @stripe/mcp @azure/mcp @azure-devops/mcp
    @brave/brave-search-mcp-server @wonderwhy-er/desktop-commander @executeautomation/playwright-mcp-server @eslint/mcp
    @21st-dev/magic @browsermcp/mcp @browserbasehq/mcp-server-browserbase @cloudflare/mcp-server-cloudflare @shopify/dev-mcp
    @neondatabase/mcp-server-neon @heroku/mcp-server @netlify/mcp @hubspot/mcp-server @paypal/mcp @apify/actors-mcp-server
    @smithery/cli @salesforce/mcp @sveltejs/mcp @agentdeskai/browser-tools-mcp @activecampaign/postmark-mcp
    chrome-devtools-mcp next-devtools-mcp firecrawl-mcp tavily-mcp exa-mcp-server mongodb-mcp-server figma-developer-mcp
    mcp-server-kubernetes task-master-ai mcp-remote supergateway`,
  pypi: `mcp-server-fetch mcp-server-git mcp-server-time mcp-server-sqlite mcp-server-qdrant mcp-atlassian markitdown-mcp
    blender-mcp postgres-mcp mcp-clickhouse mcp-obsidian elevenlabs-mcp semgrep-mcp duckduckgo-mcp-server arxiv-mcp-server
    awslabs-aws-documentation-mcp-server awslabs-aws-api-mcp-server awslabs-core-mcp-server mcp-proxy`,
  oci: `ghcr.io/github/github-mcp-server hashicorp/terraform-mcp-server mcp/filesystem mcp/fetch mcp/git mcp/memory
    mcp/playwright mcp/postgres mcp/puppeteer mcp/sequentialthinking`,
  url: '',
};
