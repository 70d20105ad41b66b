#pragma once

#define CLDIVERGE_VERSION "0.3.0"
