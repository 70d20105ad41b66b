#pragma once

#define CLDIVERGE_VERSION "0.1.0"
